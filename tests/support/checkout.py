"""A simulated checkout for the contracts of `Driver` and `Tool`. It counts its own payments."""

from pydantic import BaseModel

from surefoot.runner.options import Options
from surefoot.runner.run import Run
from surefoot.scenarios.loader import load
from tests.support.simulated import World

PAY = {"click": "Pay", "expect": {"visible": "Thanks"}}


class Checkout(World):
    def __init__(self):
        super().__init__()
        self.confirms = self.stores = True
        self.paid = []
        self.card = self.add("Card", "textbox")
        self.add("Pay", on_use=lambda: self.post("/pay", then=self._answer))

    @property
    def payments(self):
        return len(self.screen.requests)

    def _answer(self):
        if self.stores:
            self.paid.append(self.card.value)
        if self.confirms:
            self.add("Thanks", "text")

    async def drive(self, steps=(), holds=None, *, keys=None, queued=None, **options):
        """By default the check is that one payment was stored."""
        check = {"function": holds or (lambda: len(self.paid) == 1), "within": 0.02}
        written = {"steps": list(steps), "verify": [check], "within": 1, **(keys or {})}
        options = Options(surface=self.surface, **options)
        run = Run(load(written, attached=True), options, None, clock=self.clock, driver=queued)
        return await run.execute(None)


class Card(BaseModel):
    number: str
    times: int = 1


class PayTool:
    name = "pay"
    description = "Pay by card."
    args = Card

    async def run(self, args, ui):
        await ui.act({"type": {"into": "Card", "text": args.number}})
        for _ in range(args.times):
            await ui.act({"click": "Pay"})
