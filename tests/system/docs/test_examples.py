"""The examples in the README and the guides run as they are written."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import typer

import surefoot
from surefoot.cli import build_app
from surefoot.runner.api import Settings
from surefoot.tools.browser.cdp.launcher import Chromium
from tests.support.model_pages import profile

ROOT = Path(__file__).parents[3]
PAGES = [ROOT / "README.md", ROOT / "scenarios" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
SETTINGS_PAGE = """<button onclick="s.hidden = false">Settings</button><section id=s hidden>
    <h2>Profile</h2><label><input type=checkbox id=d>Dark mode</label>
    <label>Display name <input id=n></label><p id=m></p><button onclick="post('/api/save',
    {dark: d.checked, name: n.value}).then(() => m.textContent = 'Saved')">Save</button>
    </section>"""


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


def command(line, folder):
    argv = [sys.executable, "-m", *shlex.split(line.removeprefix("$ "))]
    return subprocess.run(argv, cwd=folder, capture_output=True, text=True, check=False)


@pytest.fixture
def app(site, tmp_path, monkeypatch):
    """A folder with the README's scenario in it, and a site that it can run on."""
    site.page(SETTINGS_PAGE)
    (tmp_path / "dark-mode.yaml").write_text(blocks("README.md", "yaml")[0])
    monkeypatch.chdir(tmp_path)
    return site


def test_the_first_scenario_passes_and_then_catches_the_lost_write(tmp_path):
    guide = "docs/first-scenario.md"
    (page,), (scenario,) = blocks(guide, "html"), blocks(guide, "yaml")
    look, run = blocks(guide, "console")
    (tmp_path / "index.html").write_text(page)
    (tmp_path / "name.yaml").write_text(scenario)

    assert "Display name" in command(look, tmp_path).stdout
    assert command(run, tmp_path).returncode == 0

    (tmp_path / "index.html").write_text(page.replace("localStorage.who = field.value;", ""))
    assert command(run, tmp_path).returncode == 1


async def test_the_python_guide_runs_from_top_to_bottom(app):
    names = {"base": app.url, "load_settings": lambda: app.state}

    for example in blocks("docs/python.md", "python"):
        app.state.clear()
        exec(example, names)
    async with Chromium() as chromium:
        page = await (await chromium.browser()).new_page()
        await page.goto(app.url)
        await names["turn_on_dark_mode"](page)

    saved = [(write["dark"], write["name"]) for write in app.sent_to("/api/save")]
    assert saved == [(True, "Calm R"), (True, ""), (True, "Calm R"), (False, "CALM R"), (True, "")]


@pytest.mark.parametrize("seam", ["Check", "Tool", "Driver", "Model", "Surface"])
def test_the_example_of_each_seam_passes(seam, site, tmp_path, monkeypatch):
    section = (ROOT / "docs/extending.md").read_text().partition(f"\n## {seam}\n")[2]
    site.page(profile())
    monkeypatch.setenv("BASE", site.url)
    monkeypatch.chdir(tmp_path)
    names = {}

    exec(section.partition("```python\n")[2].partition("```")[0], names)

    assert names["result"].passed


def test_the_python_guide_lists_exactly_the_public_names():
    guide = (ROOT / "docs" / "python.md").read_text()
    table = guide.partition("## What is public")[2].partition("\n## ")[0]

    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", table, re.MULTILINE))

    assert sorted(re.findall(r"`(\w+)", first_cells)) == sorted(surefoot.__all__)


def test_every_setting_method_and_field_is_in_the_python_guide():
    guide = (ROOT / "docs" / "python.md").read_text()
    records = ("Result", "StepResult", "CheckResult", "SweepReport", "RouteResult")
    names = [*Settings.__optional_keys__, *(n for n in dir(surefoot.Session) if n[0] != "_")]
    names += [name for record in records for name in getattr(surefoot, record).model_fields]

    assert [name for name in names if not re.search(rf"`{name}[`(]", guide)] == []


def test_every_option_of_run_is_in_its_guide():
    guide = (ROOT / "docs" / "running.md").read_text()
    options = typer.main.get_command(build_app()).commands["run"].params
    flags = [flag for option in options for flag in option.opts if flag.startswith("--")]

    assert "--resume" in flags
    assert [flag for flag in flags if not re.search(rf"`{flag}[` ]", guide)] == []


def test_every_command_is_in_the_readme():
    readme = (ROOT / "README.md").read_text()
    names = [registered.name for registered in build_app().registered_commands]

    assert [name for name in names if not re.search(rf"`(surefoot )?{name}\b", readme)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_every_link_leads_somewhere(page):
    def leads_somewhere(link):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE) if anchor else []
        anchors = [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]
        return target.exists() and (not anchor or anchor in anchors)

    links = re.findall(r"\]\((?!https?:)([^)\s]+)\)", page.read_text())

    assert [link for link in links if not leads_somewhere(link)] == []
