"""What a field holds after a secret went into it is secret, whatever the page made of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from surefoot.core.clock import Deadline
from surefoot.core.inputs import EnterText, Input, InputResult
from surefoot.core.observation import Element, ListedElement, Observation, Query
from surefoot.core.protocols import Surface
from surefoot.core.secrets import Secrets
from surefoot.runner.wrapping import WrappedSurface


@dataclass(slots=True)
class _SecretField:
    secret_name: str
    typed: str
    earlier_value: str | None
    was_filled: bool = False


class SecretFieldSurface(WrappedSurface):
    """Tells `Secrets` each such value before anything can quote it. Looks stay as they are."""

    def __init__(self, surface: Surface, secrets: Secrets) -> None:
        super().__init__(surface)
        self._secrets = secrets
        self._fields: dict[str, _SecretField] = {}

    async def send(self, event: Input, deadline: Deadline) -> InputResult:
        if isinstance(event.gesture, EnterText):
            field = event.gesture.on.element
            if name := self._secrets.name_in(event.gesture.text):
                self._fields[field.handle] = _SecretField(name, event.gesture.text, field.value)
            else:
                self._fields.pop(field.handle, None)
        return await super().send(event, deadline)

    async def look(self, query: Query, deadline: Deadline) -> Observation:
        seen = await super().look(query, deadline)
        found = list(seen.found.items())
        if query.act_on and seen.actionability:
            found.append((query.act_on, seen.actionability.matches))
        for asked, matches in found if self._fields else ():
            if matches.only and (field := self._fields.get(asked.handle or "")):
                self._fields.setdefault(matches.only.handle, field)  # It may have been redrawn.
            for element in matches.elements:
                self._note(element)
        return seen

    async def list_elements(self, deadline: Deadline) -> Sequence[ListedElement]:
        return self._noted(await super().list_elements(deadline))

    async def list_tree(self, deadline: Deadline) -> Sequence[ListedElement]:
        return self._noted(await super().list_tree(deadline))

    def _noted(self, listed: Sequence[ListedElement]) -> Sequence[ListedElement]:
        for each in listed:
            self._note(each.element)
        return listed

    def _note(self, element: Element) -> None:
        field = self._fields.get(element.handle)
        if field is None or element.value is None:
            return
        if element.value and element.value != field.earlier_value:
            field.was_filled = True
            if element.value != field.typed:
                self._secrets.add_form(field.secret_name, element.value)
        elif not element.value and field.was_filled:
            del self._fields[element.handle]  # The page may go on to use it for something else.
