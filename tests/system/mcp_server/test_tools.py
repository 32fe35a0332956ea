import base64
import io
import json
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from PIL import Image

import surefoot
from surefoot.traces.store import read_run
from tests.support.site import eventually
from tests.support.suite_command import alive

SETTINGS = """<h1>Settings</h1>
<label><input type=checkbox id=dark> Dark mode</label>
<label>Name <input id=who></label>
<button onclick="post('/api/save%s', {dark: dark.checked, name: who.value})
  .then(() => note.textContent = 'Saved')">Save</button><p id=note></p>"""
SHOP = """<h1>Shop</h1><form onsubmit="post('/api/pay', {paid: true}); return false">
<label>Note <input></label><button>Pay</button></form><a href="/">Home</a>"""
STEPS = [
    {"turn_on": "Dark mode"},
    {"type": {"into": "Name", "text": "Calm R"}},
    {"click": "Save", "expect": {"visible": "Saved"}},
]
PAY = {"click": "Pay", "expect": {"visible": "Thank you"}, "within": "1s"}


async def test_a_task_done_step_by_step_passes_and_comes_back_as_a_scenario(site, serve, tmp_path):
    url = site.page(SETTINGS % "")
    async with serve() as agent:
        listed = (await agent.client.list_tools()).tools
        seen = await agent.say("open", url=url, verify=[site.stored(dark=True, name="Calm R")])
        missed = await agent.refusal("act", step={"click": "Safe", "within": "200ms"})
        await agent.say("act", step=next(it for it in seen.split("\n") if "Dark mode" in it))
        for step in STEPS[1:]:
            assert (await agent.say("act", step=step)).startswith("done")
        read = await agent.say("act", step={"read": {"from": "Name", "as": "name"}})
        narrowed = await agent.call("look", containing="dark", screenshot=True)
        result = await agent.verdict()
        late = await agent.refusal("act", step=STEPS[0])

    names = {"open", "look", "act", "finish", "run_scenario", "read_trace", "sweep"}
    assert {tool.name for tool in listed} == names
    assert '"Save"' in missed
    assert "Read: Calm R" in read
    assert 'checkbox "Dark mode" (on)' in narrowed.content[0].text
    assert "Save" not in narrowed.content[0].text
    assert base64.b64decode(narrowed.content[1].data)[:3] in (b"\x89PN", b"\xff\xd8\xff")
    assert (result["verdict"], len(result["steps"])) == ("passed", 4)
    assert "No session is open" in late
    site.state.clear()
    (replay := tmp_path / "replay.yaml").write_text(result["scenario"])
    assert (await surefoot.arun(replay, out=tmp_path / "replayed")).passed
    assert site.sent_to("/api/save") == [{"dark": True, "name": "Calm R"}] * 2


async def test_only_a_check_gives_a_verdict_and_the_trace_tells_why(site, serve):
    url = site.page(SETTINGS % "?lose=1")
    check = {**site.stored(dark=True), "within": "200ms"}
    async with serve() as agent:
        await agent.say("open", url=url)
        for step in STEPS:
            await agent.say("act", step=step)
        unchecked = await agent.verdict()
        scenario = {"url": url, "steps": STEPS, "verify": [check]}
        lost = await agent.verdict("run_scenario", scenario=scenario)
        whole = await agent.say("read_trace", trace=lost["trace"])
        step = await agent.call("read_trace", trace=Path(lost["trace"]).name, step=3)
        every = await agent.say("read_trace", trace=".")
        beyond = await agent.refusal("read_trace", trace=lost["trace"], step=9)

    assert (unchecked["verdict"], unchecked["reasonCode"]) == ("error", "nothing_to_judge")
    assert "scenario" not in unchecked
    assert (lost["verdict"], lost["reasonCode"]) == ("failed", "check_false")
    assert whole.startswith("FAILED")
    assert '3. done: click "Save"' in whole
    assert "POST /api/save" in step.content[0].text
    assert step.content[1].type == "image"
    assert [line.partition(":")[0] for line in every.split("\n")] == ["error", "failed"]
    assert "no step 9" in beyond


async def test_no_way_of_asking_again_pays_twice(site, serve):
    url = site.page(SHOP)
    async with serve() as agent:
        await agent.say("open", url=url, verify=[site.stored(paid=True)])
        assert "repeatable" in await agent.refusal("act", step={**PAY, "repeatable": True})
        scenario = {
            "url": url,
            "steps": [{**PAY, "repeatable": "true"}],
            "verify": [site.stored(a=1)],
        }
        assert "repeatable" in await agent.refusal("run_scenario", scenario=scenario)
        assert site.writes == []
        assert (await agent.refusal("act", step=PAY)).startswith("unconfirmed")
        for again in (
            PAY,
            {"click": {"css": "button"}},
            {"double_click": "Pay"},
            {"press": "Enter"},
        ):
            assert "No input was sent" in await agent.refusal("act", step=again)
        settled = await agent.verdict()
        assert len(site.sent_to("/api/pay")) == 1

        await agent.say("open", url=url, verify=[site.stored(paid=True)])
        await agent.refusal("act", step=PAY)
        await agent.say("act", step={"goto": url})
        assert "No input was sent" in await agent.refusal("act", step=PAY)
        went_on = await agent.verdict()

    assert len(site.sent_to("/api/pay")) == 2
    assert (settled["verdict"], settled["steps"][0]["status"]) == ("passed", "unconfirmed")
    assert went_on["verdict"] == "failed"


async def test_an_unconfirmed_last_step_gets_no_credit_for_an_earlier_write(site, serve):
    url = site.page(SETTINGS % "" + "<button onclick=\"post('/api/other')\">Pay</button>")
    async with serve() as agent:
        await agent.say("open", url=url, verify=[site.stored(dark=True)])
        for step in STEPS:
            await agent.say("act", step=step)
        await agent.refusal("act", step=PAY)

        assert (await agent.verdict())["verdict"] == "failed"


def reaching_out(site, folder):
    """For each kind of permission, calls that need it."""
    marker, private = folder / "ran", folder / "private.txt"
    private.write_text("the private text")
    touch = [sys.executable, "-c", f"open({str(marker)!r}, 'w')"]
    base = {"url": site.url, "steps": [{"pause": 0.01}], "verify": [{"page": {"visible": "Shop"}}]}
    database = {"sql": "select 1", "database": f"sqlite:///{private}", "rows": [[1]]}
    keys = {
        "commands": [
            {"setup": [touch]},
            {"verify": [{"command": touch}]},
            {"serve": {"command": touch, "port": site.port}},
            {"url": None, "app": touch},
        ],
        "files": [
            {"url": private.as_uri()},
            {"steps": [{"goto": private.as_uri()}]},
            {"steps": [{"upload": {"into": "Note", "file": str(private)}}]},
            {"steps": [{"use": str(private)}]},
            {"steps": [{"wait": {"looks_like": str(folder / "a.png")}}]},
            {"steps": [{"read": {"from": "Note", "as": "link"}}, {"goto": "${link}"}]},
            {"verify": [{"file": str(private), "contains": "private"}]},
            {"verify": [{"reload": {"visible": "private"}, "url": private.as_uri()}]},
            {"verify": [database]},
            {"sign_in_from": str(private)},
            {"save_sign_in": str(marker)},
        ],
        "environment": [{"steps": [{"do": "pay", "expect": {"visible": "Paid"}}]}],
    }
    for kind, variants in keys.items():
        for variant in variants:
            scenario = {key: value for key, value in (base | variant).items() if value is not None}
            yield kind, "run_scenario", {"scenario": scenario}
    yield "commands", "open", {"options": {"app": touch}}
    yield "files", "act", {"step": {"goto": private.as_uri()}}
    yield "files", "act", {"step": {"upload": {"into": "Note", "file": str(private)}}}
    yield "files", "run_scenario", {"path": str(private)}
    yield "files", "sweep", {"url": site.url, "sign_in_from": str(private)}
    yield "files", "sweep", {"url": site.url, "baseline": str(folder)}
    for elsewhere in (str(folder), "..", "link"):
        yield "files", "read_trace", {"trace": elsewhere}


async def test_without_permission_no_command_runs_and_no_file_or_variable_is_read(
    site, serve, tmp_path
):
    (tmp_path / "traces").mkdir()
    (tmp_path / "traces" / "link").symlink_to(tmp_path)
    typing = {"type": {"into": "Note", "text": "${PRIVATE}"}}
    async with serve(env={"PRIVATE": "the private text"}) as agent:
        await agent.say("open", url=site.page(SHOP))
        for kind, tool, arguments in reaching_out(site, tmp_path):
            said = await agent.refusal(tool, **arguments)
            assert f"permission to use {kind}" in said, arguments
            assert "--allow" in said
            assert "private text" not in said
        scenario = {"url": site.url, "steps": [typing], "verify": [site.stored(a=1)]}
        assert "PRIVATE is not set" in await agent.refusal("run_scenario", scenario=scenario)
        assert "PRIVATE is not set" in await agent.refusal("act", step=typing)
        assert "http://" in await agent.refusal("sweep", url=(tmp_path / "private.txt").as_uri())

    assert not (tmp_path / "ran").exists()


async def test_with_permission_a_stored_scenario_runs_its_command_and_reads_its_file(
    site, serve, tmp_path
):
    write = "import sys; print('noise on stdout'); open('made.txt', 'w').write(sys.argv[1])"
    scenario = {
        "url": site.page(SHOP),
        "setup": [[sys.executable, "-c", write, "${WORD}"]],
        "steps": [{"wait": {"visible": "Shop"}}],
        "verify": [{"file": "made.txt", "contains": "from outside"}],
    }
    (tmp_path / "stored.json").write_text(json.dumps(scenario))
    flags = ("--allow", "commands,files", "--allow", "environment")
    async with serve(*flags, env={"WORD": "from outside"}) as agent:
        assert (await agent.verdict("run_scenario", path="stored.json"))["verdict"] == "passed"


async def test_a_secret_can_be_typed_but_is_never_shown(site, serve, tmp_path):
    secret = "plum & 7 anvils"
    url = site.page("""<label>Key <input id=key
        oninput="echo.textContent = 'You gave ' + value"></label>
        <p id=echo></p>
        <button onclick="post('/api/key', {key: key.value, set: true})">Send</button>""")
    async with serve("--secret", "KEY", env={"KEY": secret}) as agent:
        await agent.say("open", url=url, verify=[site.stored(set=True)])
        said = [
            await agent.say("act", step={"type": {"into": "Key", "text": "${KEY}"}}),
            await agent.say("act", step={"read": {"from": "Key", "as": "copy"}}),
            await agent.say("look"),
            await agent.say("act", step={"click": "Send"}),
            json.dumps(result := await agent.verdict()),
        ]

    assert site.state["key"] == secret
    assert "anvils" not in "".join(said)
    assert "${KEY}" in result["scenario"]
    assert not [p for p in tmp_path.rglob("*") if p.is_file() and b"anvils" in p.read_bytes()]


async def test_the_scenario_of_a_session_takes_its_secret_from_outside(site, serve, tmp_path):
    options = {"vars": {"KEY": "plum & 7 anvils"}, "secrets": ["KEY"]}
    options["verify"] = [site.stored(name="plum & 7 anvils")]
    async with serve("--secret", "UNUSED", env={"UNUSED": "never typed"}) as agent:
        await agent.say("open", url=site.page(SETTINGS % ""), options=options)
        await agent.say("act", step={"type": {"into": "Name", "text": "${KEY}"}})
        await agent.say("act", step=STEPS[2])
        result = await agent.verdict()

    assert ("vars" in result["scenario"], "secrets: [KEY]" in result["scenario"]) == (False, True)
    (replay := tmp_path / "replay.yaml").write_text(result["scenario"])
    assert (await surefoot.arun(replay, vars={"KEY": "another"}, out=tmp_path / "again")).passed
    assert site.state["name"] == "another"


async def test_bad_input_is_answered_and_the_server_goes_on(site, serve):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        async with serve() as agent:
            nowhere = f"http://127.0.0.1:{closed.getsockname()[1]}/"
            assert "no server answers" in await agent.refusal("open", url=nowhere)
            assert "No session" in await agent.refusal("look")
            assert "either" in await agent.refusal("run_scenario")
            text = f"url: {site.url}\nsteps:\n  - clik: Pay\nverify: [{{page: {{url: a}}}}]"
            assert re.match(
                r'scenario:3: .*"click"', await agent.refusal("run_scenario", scenario=text)
            )
            assert "scenario:" in await agent.refusal("run_scenario", scenario="a: [")
            await agent.say("open", url=site.page(SHOP))
            for step in (
                {},
                "Pay",
                {"click": "Pay", "hover": "Pay"},
                {"do": "pay", "expect": {"url": "a"}},
            ):
                assert "Error executing" not in await agent.refusal("act", step=step)
            assert "click: Pay" in await agent.say("look", as_steps=True)
    assert site.writes == []


async def test_a_client_gets_what_it_needs_in_the_forms_that_it_reads(site, serve):
    dot = """<button style="position: fixed; left: 2300px; top: 1300px; padding: 30px"
        onclick="post('/api/dot')"></button>"""
    url, progress = site.page(SHOP + dot), []

    async def note(number, total, message):
        progress.append(message)

    async with serve() as agent:
        misspelt = await agent.refusal("open", url=url, verfy=[site.stored(a=1)])
        await agent.say("open", url=url, options={"viewport": "2560x1440"})
        picture = (await agent.call("look", screenshot=True)).content[1]
        width = Image.open(io.BytesIO(base64.b64decode(picture.data))).width
        await agent.say("act", step={"click": {"at": [n * width / 2560 for n in (2330, 1330)]}})
        missed = await agent.refusal("act", step={"click": "Nothing", "within": 0.1})
        shown = {"visible": "Shop"}
        scenario = {"url": url, "steps": [{"wait": shown}], "verify": [{"page": shown}]}
        ran = await agent.client.call_tool(
            "run_scenario", {"scenario": scenario}, progress_callback=note
        )
        too_deep = await agent.refusal("sweep", url=url, max_routes=0)

    assert 'Did you mean "verify"?' in misspelt
    assert (width < 1568, len(site.sent_to("/api/dot"))) == (True, 1)
    assert ("`look` shows" in missed, "surefoot look" in missed) == (True, False)
    assert ("`max_routes`" in too_deep, "--" in too_deep) == (True, False)
    assert "Step 1 is done." in progress
    warnings = [line.partition(":")[0] for line in ran.structured_content["warnings"]]
    assert warnings == ["Already held", "Weak evidence"]


async def test_the_sweep_names_the_broken_route(site, serve):
    site.page("<title>Fine</title><h1>A healthy page</h1>", "/fine")
    url = site.page('<h1>Home</h1><a href="/fine">Fine</a> <a href="/lost">Lost</a>')
    async with serve() as agent:
        report = await agent.verdict("sweep", url=url, discover=True)

    verdicts = {route["name"]: route["verdict"] for route in report["results"]}
    assert verdicts == {"/": "passed", "/fine": "passed", "/lost": "failed"}
    assert (Path(report["folder"]) / "index.html").is_file()


async def test_the_same_tools_work_from_pixels(site, serve):
    url = site.page("<style>* {font: 20px sans-serif; margin: 14px}</style>" + SETTINGS % "")
    async with serve("--observer", "pixels") as agent:
        seen = await agent.say("open", url=url, verify=[site.stored(dark=True)])
        assert "needs a DOM" in await agent.refusal("act", step={"click": {"css": "button"}})
        save = re.search(r'"Save" \[(ref_\d+)\]', seen)[1]
        for step in (STEPS[0], {**STEPS[2], "click": save}):
            await agent.say("act", step={**step, "within": "30s"})

        assert (await agent.verdict())["verdict"] == "passed"


async def test_the_same_tools_work_on_a_desktop_program(serve, tmp_path):
    (note := tmp_path / "note.txt").write_text("")
    checks = [{"file": str(note), "contains": "Written by hand"}]
    async with serve("--allow", "commands,files") as agent:
        seen = await agent.say("open", options={"app": ["mousepad", str(note)]}, verify=checks)
        field = {"at": [300, 200]}
        await agent.say(
            "act", step={"type": {"into": field, "text": "Written by hand"}, "within": 30}
        )
        await agent.say("act", step={"press": "Control+s"})

        assert "File" in seen
        assert (await agent.verdict())["verdict"] == "passed"


@pytest.mark.parametrize("ending", ["end of input", "SIGTERM"])
def test_stdout_holds_only_protocol_and_no_browser_is_left(site, tmp_path, ending):
    hello = {"protocolVersion": "2025-11-25", "capabilities": {}}
    opening = {"name": "open", "arguments": {"url": site.page(SHOP), "verify": [site.stored(a=1)]}}
    messages = [
        {
            "id": 1,
            "method": "initialize",
            "params": {**hello, "clientInfo": {"name": "t", "version": "1"}},
        },
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/call", "params": opening},
    ]
    command, pipe = [sys.executable, "-m", "surefoot", "mcp"], subprocess.PIPE
    with subprocess.Popen(command, cwd=tmp_path, stdin=pipe, stdout=pipe, text=True) as server:
        try:
            lines = []
            for message in messages:
                print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)
                lines += [server.stdout.readline()] if "id" in message else []
            family = psutil.Process(server.pid).children(recursive=True)
            assert any("chrom" in member.name() for member in family)
            server.send_signal(signal.SIGTERM) if ending == "SIGTERM" else server.stdin.close()
            code = server.wait(30)
            lines += server.stdout.readlines()
        finally:
            server.kill()

    assert code == (130 if ending == "SIGTERM" else 0)
    assert [json.loads(line)["id"] for line in lines] == [1, 2]
    assert eventually(lambda: not alive(family))
    assert read_run(tmp_path / "traces" / "scenario").result.reason_code == "interrupted"


@pytest.mark.parametrize("flags", [("--allow", "everything"), ("--secret", "NEVER_SET_HERE")])
def test_a_bad_option_exits_2(flags):
    command = [sys.executable, "-m", "surefoot", "mcp", *flags]
    ended = subprocess.run(command, input="", capture_output=True, text=True, timeout=60)

    assert (ended.returncode, ended.stdout) == (2, "")
    assert flags[1] in ended.stderr


async def test_what_a_field_makes_of_a_secret_is_never_shown(site, serve):
    url = site.page("""<label>Key <input oninput="value = value.slice(0, 3)"></label>
        <label>Code <input oninput="value = [...value.replace(/ /g, '')].join(' ')"></label>""")
    async with serve("--secret", "KEY", env={"KEY": "kqzwxjvy"}) as agent:
        await agent.say("open", url=url, verify=[site.stored(set=True)])
        said = []
        for field in ("Code", "Key"):
            typing = {"type": {"into": field, "text": "${KEY}"}, "within": 1}
            for step in (typing, {"read": {"from": field, "as": "copy"}}):
                said.append((await agent.call("act", step=step)).content[0].text)

    assert "".join(said).count("Read: [secret KEY]") == 2
    assert not re.search("k ?q ?z", "".join(said))
