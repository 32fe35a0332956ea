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
