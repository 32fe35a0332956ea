"""What a model may know of a secret: its name."""

from surefoot.agent.guards import Guard
from surefoot.agent.plan import PlannedInput, click_point
from surefoot.agent.snapshot import FOCUSED, ScreenView
from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext, StepError
from surefoot.core.actions import HoldKey, Keystrokes, Press, Type
from surefoot.core.geometry import Box
from surefoot.core.keys import parse_chord
from surefoot.core.observation import Element, Observation, Query
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target


class SecretFieldGuard(Guard):
    """A field may space or cut a secret, so one that was given a secret stays hidden as a whole."""

    def __init__(self, context: StepContext, secrets: Secrets) -> None:
        self.name_in = secrets.name_in
        self._context = context
        self._screen = ScreenView(context)
        self._secrets = secrets
        self._fields: dict[str, ElementQuery] = {}

    async def before_input(self, planned: PlannedInput, seen: Observation) -> None:
        match planned.action:
            case Type(target, text) if point := click_point(seen):
                field = point.element
                self._fields.pop(field.handle, None)
                if self.name_in(text) and not self._screen.noisy:  # A pixel surface covers it.
                    target = target or Target(at=field.box.center)
                    self._fields[field.handle] = ElementQuery(target, Purpose.TYPE, field.handle)
            case Press(keys) if parse_chord(keys).key in ("Enter", "Tab", "Escape"):
                pass
            case Press() | HoldKey() | Keystrokes():
                # A part of a secret is not recognised, so editing or copying would give it away.
                if (focused := await self._screen.element(FOCUSED)) and self.holds_secret(focused):
                    reason = f"{focused} holds a secret, which cannot be edited"
                    advice = "Replace its text with `act` and `type`, or leave it."
                    raise StepError("secret_field", reason, advice)

    def mask(self, text: str) -> str:
        """The text with each secret spelled as the model would type it."""
        text = self._secrets.redact(text)
        for name in self._secrets.values:
            text = text.replace(f"[secret {name}]", f"${{{name}}}")
        return text

    def holds_secret(self, field: Element) -> bool:
        filled = field.handle in self._fields and field.value != ""
        return filled or self.name_in(field.value or "") is not None

    async def boxes(self) -> list[Box]:
        """What to paint over. The page's script has covered all that it can recognise."""
        if not (queries := tuple(self._fields.values())):
            return []
        deadline = self._context.deadline(EVIDENCE_SECONDS)
        found = (await self._context.surface.look(Query(queries=queries), deadline)).found
        fields = [field for query in queries for field in found[query].elements]
        return [it.box for it in fields if it.widget == "text" and self.holds_secret(it)]
