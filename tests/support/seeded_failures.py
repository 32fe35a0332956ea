"""Ten runs that each fail in another way, and the words that give each one's cause."""

import json
from dataclasses import dataclass, field

import surefoot
from tests.support.pages import Pages, Reply

SAVE = {"click": "Save", "expect": {"visible": "Saved"}, "within": "1s"}
PRELUDE = """<meta charset=utf-8><link rel=icon href=data:,><h1>Order</h1><p id=note></p><script>
const post = (to, data = {}) => fetch(to, {method: "POST", body: JSON.stringify(data)});
</script>"""


def as_json(value, status=200, **reply):
    return Reply(json.dumps(value), status, "application/json", **reply)


@dataclass(frozen=True)
class SeededFailure:
    page: str
    cause: str
    """Words that a report of the run must give."""
    replies: dict = field(default_factory=dict)
    steps: tuple = (SAVE,)
    keys: dict = field(default_factory=dict)

    def run(self, out):
        """Gives the result. Its `trace` is the run's folder."""
        with Pages() as app:
            app.update({"/": PRELUDE + self.page, "/state": as_json({"size": 0}), **self.replies})
            check = {"http": f"{app.url}/state", "json": {"size": 2}, "within": "0.2s"}
            written = {"name": "order", "url": app.url, "steps": [*self.steps], "verify": [check]}
            return surefoot.run(written | self.keys, out=out)


SEEDED_FAILURES = {
    "handler throws": SeededFailure(
        "<script src=/cart.js></script><button onclick=save()>Save</button>",
        "TypeError: Cannot read properties of undefined (reading 'add') (at cart.js:2)",
        {"/cart.js": Reply("function save() {\n  window.cart.add();\n}", type="text/javascript")},
    ),
    "refused with 422": SeededFailure(
        """<button onclick="post('/save', {size: 0})">Save</button>""",
        'POST /save answered 422: {"size": "must be at least 1"}',
        {"/save": as_json({"size": "must be at least 1"}, 422)},
    ),
    "error page": SeededFailure(
        "<form method=post action=/save><button>Save</button></form>",
        "POST /save answered 500: KeyError at /save & more",
        {"/save": Reply("<style>h1 {}</style><h1>KeyError</h1>at /save &amp; more", 500)},
    ),
    "invalid field": SeededFailure(
        "<form><input aria-label=Email required><button>Save</button></form>",
        "Email: Please fill out this field.",
    ),
    "message that fades": SeededFailure(
        """<button onclick="note.role = 'alert'; note.append('The coupon has expired');
            setTimeout(() => note.remove(), 2000)">Save</button>""",
        "The coupon has expired",
        steps=(SAVE | {"within": "2.5s"},),
    ),
    "refused with 200": SeededFailure(
        """<button onclick="post('/save').then(() => note.append('Saved'))">Save</button>""",
        'POST /save answered 200: {"ok": false, "why": "out of stock"}',
        {"/save": as_json({"ok": False, "why": "out of stock"})},
    ),
    "missing target": SeededFailure(
        "<button>Keep changes</button><a href=/help>Help</a>",
        'button "Keep changes", link "Help"',
    ),
    "script that is gone": SeededFailure(
        "<script src=/bundle.js></script>",
        "GET /bundle.js answered 404",
    ),
    "late write refused": SeededFailure(
        """<button onclick="note.append('Saved'); window.sent = new Promise((done) =>
            setTimeout(() => post('/save').then(done), 300))">Save</button>
        <button onclick="sent.then(() => note.append(' Closed'))">Close</button>""",
        'POST /save answered 409: {"error": "changed by someone else"}',
        {"/save": as_json({"error": "changed by someone else"}, 409)},
        (SAVE, {"click": "Close", "expect": {"visible": "Closed"}}),
    ),
    "broken rule": SeededFailure(
        """<button onclick="note.append('Saved. Total: NaN'); console.error('No rate for EUR')">
        Save</button>""",
        "No rate for EUR",
        keys={"rules": [{"never": {"visible": "NaN"}}]},
    ),
}
