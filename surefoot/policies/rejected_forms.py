"""When a form was sent back with a complaint, and has been corrected since.

No words are read. Whatever cannot be told apart from a write that was stored counts as one.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from surefoot.core.forms import FormReading, ShownText, StoredState
from surefoot.core.observation import Write


@dataclass(frozen=True, slots=True)
class Complaint:
    text: str | None
    """None if a field was only marked."""
    is_certain: bool
    """A field was marked invalid, or the status was a 4xx. New text alone may be good news."""


@dataclass(eq=False)
class Submit:
    """One input that may have sent a form, and what came of it."""

    sent: FormReading
    stored: StoredState
    """As it was just before."""
    corrects: Sequence[Self] = ()
    number: int = 0
    """That of its step."""
    writes: tuple[Write, ...] = ()
    complaint: Complaint | None = None
    returned: FormReading | None = None
    """The page before anything was corrected on it."""

    def take_answer(self, writes: tuple[Write, ...], page: FormReading) -> None:
        """`writes` may be those of an input that has closed an overlay since."""
        if [*map(str, writes)][: len(self.writes)] == [*map(str, self.writes)]:
            self.writes = (
                *(_latest(*pair) for pair in zip(self.writes, writes, strict=False)),
                *writes[len(self.writes) :],
            )
        self.returned, self.complaint = page, None
        if (status := _status(self.writes)) and self._came_back(page):
            self.complaint = self._complaint(page, refused=status >= 400)

    def take_page(self, page: FormReading) -> None:
        """What a page holds as it loads is no correction."""
        if self.returned and self.returned.document != page.document:
            self.returned = page

    def is_corrected(self, now: FormReading) -> bool:
        """A field of its form holds neither what was sent nor what the page left in it."""
        if not (self.complaint and self.returned):
            return False
        form = [field for field in now.fields if field.in_form]
        known = {(it.key, it.value) for it in (*self.sent.fields, *self.returned.fields)}
        is_same_form = any(field.key in self._keys for field in form)
        return is_same_form and any(it.shown and (it.key, it.value) not in known for it in form)

    def stored_nothing(self, now: StoredState) -> bool:
        """As far as the checks show. Mere new text needs one of them to be false still."""
        is_backed = any(holds is False for holds, _ in now)
        is_rejected = self.complaint is not None and (self.complaint.is_certain or is_backed)
        return is_rejected and now == self.stored

    def is_sent_again_by(self, writes: Sequence[Write]) -> bool:
        return any(str(write) in map(str, _own(self.writes)) for write in writes)

    @property
    def added_fields(self) -> bool:
        shown = {field.key for field in self.sent.fields if field.shown}
        fields = self.returned.fields if self.returned else ()
        return any(field.shown and field.key not in shown for field in fields)

    @property
    def _keys(self) -> set[str]:
        return {field.key for field in self.sent.fields if field.in_form}

    def _came_back(self, page: FormReading) -> bool:
        """A form that was emptied has been taken, whatever it then says of its empty fields."""
        values = {field.key: field.value for field in page.fields}
        typed = [field for field in self.sent.fields if field.in_form and field.has_text]
        is_kept = not typed or any(values.get(field.key) == field.value for field in typed)
        return is_kept and not self._keys.isdisjoint(values)

    def _complaint(self, page: FormReading, *, refused: bool) -> Complaint | None:
        """One that an earlier try earned counts again if it is drawn anew, or under a 4xx."""
        keys, first = self._keys, (self.corrects[0] if self.corrects else self).sent
        marked = {it.key for it in first.fields if it.invalid}
        still_marked = {it.handle for it in self.sent.fields if it.invalid and not refused}
        is_marked = any(
            it.invalid and it.key in keys - marked and it.handle not in still_marked
            for it in page.fields
        )
        old = {it.text for it in first.texts}
        still_shown = {(it.text, it.handle) for it in self.sent.texts if not refused}

        def is_about_form(it: ShownText) -> bool:
            at_field = not keys.isdisjoint(it.field_keys)
            return at_field or it.place == "alert" or (refused and it.place != "control")

        said = [
            it.text
            for it in (page.texts if first.complete else ())
            if it.text not in old and (it.text, it.handle) not in still_shown and is_about_form(it)
        ]
        if not (is_marked or said):
            return None
        return Complaint(max(said, key=len, default=None), is_certain=is_marked or refused)


def _latest(earlier: Write, later: Write) -> Write:
    return later if earlier.open else earlier


def _own(writes: Sequence[Write]) -> list[Write]:
    """The input's own requests that may store. GETs count only if it sent nothing else."""
    sent = [write for write in writes if not write.only_reads] or writes
    return [write for write in sent if write.traced]


def _status(writes: Sequence[Write]) -> int | None:
    """That of a rejection: one 200, or only 4xx. A 201 or a redirect says that it was taken."""
    if any(not it.only_reads and (it.status or 500) >= 500 for it in writes):
        return None
    statuses = [write.status or 0 for write in _own(writes)]
    is_rejection = statuses == [200] or (statuses and all(400 <= it < 500 for it in statuses))
    return statuses[0] if is_rejection else None
