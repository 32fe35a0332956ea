import subprocess
import sys

import pytest
from PIL import Image

import surefoot
from surefoot.core.errors import InputError


def refusal(tmp_path, step, *, head="url: page.html", observer="pixels"):
    """The set-up command would leave a file behind, if anything ran."""
    (tmp_path / "page.html").write_text("<p>Hello")
    scenario = tmp_path / "s.yaml"
    scenario.write_text(
        f"{head}\nsetup: [[touch, ran]]\nsteps:\n  - click: Save\n  - {step}\nverify: [file: x]\n"
    )
    with pytest.raises(InputError) as refused:
        surefoot.run(scenario, observer=observer, out=tmp_path / "out")
    assert not (tmp_path / "ran").exists()
    return str(refused.value)


@pytest.mark.parametrize(
    ("step", "named"),
    [
        ("click: {css: .save}", '"css"'),
        ("click: {name: Save, inside: {test_id: form}}", '"test_id"'),
        ("{click: Go, expect: {any: [visible: Done, not: {visible: {css: b}}]}}", '"css"'),
        ("{click: Go, expect: {request: POST /api/save}}", '"request"'),
        ("upload: {into: Photo, file: s.yaml}", '"upload"'),
        ("wait: {gone: {role: alert}}", '"alert"'),
    ],
)
def test_what_needs_a_dom_is_refused_with_its_line(tmp_path, step, named):
    message = refusal(tmp_path, step)

    assert "s.yaml:5: " in message
    assert named in message


def test_a_desktop_has_no_dom_whatever_the_observer(tmp_path):
    assert '"css"' in refusal(tmp_path, "click: {css: b}", head="app: [sh]", observer="dom")
    assert "needs a browser" in refusal(tmp_path, "wait: {url: /done}", head="app: [sh]")


def test_an_image_needs_the_pixels_observer_and_a_drawing(tmp_path):
    Image.new("RGB", (20, 20), "white").save(tmp_path / "blank.png")
    (tmp_path / "text.png").write_text("not a picture")

    assert "--observer pixels" in refusal(tmp_path, "click: {image: blank.png}", observer="dom")
    assert "is blank" in refusal(tmp_path, "click: {image: blank.png}")
    assert '"text.png" cannot be used' in refusal(tmp_path, "click: {image: text.png}")


@pytest.mark.parametrize(
    ("module", "head", "extra"),
    [("onnxruntime", "url: page.html", "pixels"), ("Xlib", "app: [sh]", "desktop")],
)
def test_a_missing_extra_exits_with_the_command_that_installs_it(tmp_path, module, head, extra):
    (tmp_path / "page.html").write_text("<p>Hello")
    (tmp_path / "s.yaml").write_text(f"{head}\nsteps: [click: Save]\nverify: [file: x]\n")
    program = f"import sys; sys.modules['{module}'] = None; from surefoot.cli import main; main()"

    done = subprocess.run(
        [sys.executable, "-c", program, "run", "s.yaml", "--observer", "pixels"],
        cwd=tmp_path,
        capture_output=True,
        text=True,
        timeout=120,
    )

    assert done.returncode == 3
    assert f"uv sync --extra {extra}" in " ".join((done.stdout + done.stderr).split())
    assert "Traceback" not in done.stderr
