"""One `do` step on a simulated profile page, through the real runner."""

import json

from surefoot.agent.drivers.model.options import ModelOptions
from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.scenarios.loader import load
from tests.support.simulated import World


class Profile(World):
    """A field, a switch, and a button that stores both and then shows "Saved"."""

    def __init__(self, folder=None):
        super().__init__()
        self.folder = folder
        self.stored = {}
        self.name, self.dark = self.add("Name", "textbox"), self.add("Dark mode", "switch")
        self.save = self.add("Save", on_use=lambda: self.post("/api/save", then=self._saved))

    def _saved(self):
        self.stored.update(name=self.name.value, dark=self.dark.checked)
        self.add("Saved", "text")

    async def do(self, model=None, holds=None, *, before=(), keys=None, **options):
        """By default the check holds once something is stored."""
        goal = {"do": "Save it", "expect": {"visible": "Saved"}}
        check = {"function": holds or (lambda: bool(self.stored)), "within": 0.02}
        written = {"steps": [*before, goal], "verify": [check], **(keys or {})}
        how = Options(surface=self.surface, model=ModelOptions(model=model, **options))
        scenario = load(written, attached=True)
        return await Run(scenario, how, self.folder, clock=self.clock).execute(None)

    def span_values(self, key):
        lines = [
            line for path in self.folder.glob("spans*") for line in path.read_text().splitlines()
        ]
        parts = [part for line in lines for part in json.loads(line)["resourceSpans"]]
        spans = [span for part in parts for scope in part["scopeSpans"] for span in scope["spans"]]
        assert len({span["traceId"] for span in spans}) == 1
        found = [it["value"] for span in spans for it in span["attributes"] if it["key"] == key]
        return [next(iter(value.values())) for value in found]
