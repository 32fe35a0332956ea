"""What the model may know of a secret: its name."""

from surefoot.agent.step_log import EVIDENCE_SECONDS, StepContext
from surefoot.core.geometry import Box
from surefoot.core.observation import Element, Query
from surefoot.core.secrets import Secrets
from surefoot.core.targets import ElementQuery, Purpose, Target


class SecretMask:
    """A field may space or cut a secret, so one that was given a secret stays hidden as a whole."""

    def __init__(self, context: StepContext, secrets: Secrets) -> None:
        self._context = context
        self._secrets = secrets
        self._fields: dict[str, ElementQuery] = {}

    def text(self, text: str) -> str:
        """The text with each secret spelled as the model would type it."""
        text = self._secrets.redact(text)
        for name in self._secrets.values:
            text = text.replace(f"[secret {name}]", f"${{{name}}}")
        return text

    def name_in(self, text: str) -> str | None:
        """The name of a secret that the text holds."""
        return self._secrets.name_in(text)

    def is_secret(self, field: Element) -> bool:
        filled = field.handle in self._fields and field.value != ""
        return filled or self.name_in(field.value or "") is not None

    async def typed(self, field: Element, target: Target, text: str) -> None:
        """Call this after text has replaced a field's own."""
        self._fields.pop(field.handle, None)
        name = self.name_in(text)
        if (
            name is None or self._context.surface.capabilities.noisy
        ):  # From pixels, the surface covers it.
            return
        self._fields[field.handle] = ElementQuery(target, Purpose.TYPE, field.handle)

    async def places(self) -> list[Box]:
        """What to paint over. The page's script has covered all that it can recognise."""
        fields = await self._read(*self._fields.values()) if self._fields else []
        return [field.box for field in fields if field.widget == "text" and self.is_secret(field)]

    async def _read(self, *probes: ElementQuery) -> list[Element]:
        deadline = self._context.deadline(EVIDENCE_SECONDS)
        found = (await self._context.surface.look(Query(probes=probes), deadline)).found
        return [element for probe in probes for element in found[probe].elements]
