import json
import socket

from ruamel.yaml import YAML

from tests.support.command_line import run_surefoot

CROWDED = """
<table>
  <tr><td>Ada<td><button>Edit</button>
  <tr><td>Bo<td><button>Edit</button>
  <tr><td>Bo<td><button>Edit</button>
</table>
<fieldset><legend>Billing</legend><label>City <input></label></fieldset>
<fieldset><legend>Shipping</legend><label>City <input></label></fieldset>
<h2>Save</h2> <a href="javascript:;">Save</a> <button>Save</button>
<button style="width: 20px; height: 20px"></button>
<button>no</button> <button>#1: ${x} &#x1b;[31m</button>
<label><input type="checkbox"> Dark mode</label>
<output></output>
<script>
document.querySelectorAll("button, a, input").forEach((control, n) =>
  control.addEventListener(control.localName === "input" ? "input" : "click", () =>
    post("/api/use", {["used" + n]: true}), {once: true}));
</script>
"""


def test_pasted_steps_use_every_control_of_a_crowded_page_once(site, drive):
    ran = run_surefoot("look", site.page(CROWDED))
    assert (ran.returncode, site.writes) == (0, [])
    assert "\x1b" not in ran.stdout
    assert "- click: {name: Edit, inside: Ada}" in ran.stdout

    result = drive(YAML(typ="safe").load(ran.stdout), {f"used{n}": True for n in range(11)})

    assert result.passed, result.reason
    assert len(site.sent_to("/api/use")) == 11


def test_json_waits_for_late_controls_and_leaves_out_what_fields_hold(site):
    field = "<label>Password <input type=password value=hunter22></label>"
    late = f"<body><script>setTimeout(() => document.body.innerHTML = '{field}', 900)</script>"

    ran = run_surefoot("look", site.page(late), "--json")

    assert json.loads(ran.stdout)["targets"][0]["target"] == "Password"
    assert "hunter22" not in ran.stdout


def test_a_bad_url_is_bad_input():
    ran = run_surefoot("look", "nonsense")

    assert (ran.returncode, "http://" in ran.stderr) == (2, True)


def test_no_server_says_what_to_do():
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))

        ran = run_surefoot("look", f"http://127.0.0.1:{unheard.getsockname()[1]}/")

    assert (ran.returncode, "Start the server" in ran.stderr) == (3, True)


def test_a_saved_sign_in_opens_the_page(site, tmp_path):
    url = site.page("<body><script>document.write(`<button>${localStorage.who}</button>`)</script>")
    origin = {"origin": site.url, "localStorage": [{"name": "who", "value": "Ann"}]}
    (saved := tmp_path / "ann.json").write_text(json.dumps({"cookies": [], "origins": [origin]}))

    assert "- click: Ann" in run_surefoot("look", url, "--sign-in-from", str(saved)).stdout


def test_the_first_steps_of_a_scenario_lead_to_the_screen(site, tmp_path):
    url = site.page("""<button onclick='b.hidden = false'>More</button>
        <button id=b hidden onclick="post('/api/pay')">Pay</button>""")
    steps = "[click: More, {click: Buy, within: 200ms}, click: Pay]"
    (draft := tmp_path / "draft.yaml").write_text(f"url: {url}\nsteps: {steps}\n")

    first, whole = (run_surefoot("look", str(draft), *more) for more in (["--steps", "1"], []))

    assert (first.returncode, "- click: Pay" in first.stdout) == (0, True), first.stderr
    assert (whole.returncode, whole.stdout, site.writes) == (1, first.stdout, [])
    assert "step 2 stopped" in whole.stderr
