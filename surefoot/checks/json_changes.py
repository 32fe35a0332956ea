"""`nothing_else`: comparing JSON with what it was before the run."""

from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase

from surefoot.checks.json_match import (
    ABSENT,
    JsonPath,
    is_has,
    matches,
    same_value,
    show,
    spell_path,
)
from surefoot.core.evidence import Json


class SideEffects:
    """Finds what changed outside the keys that an expectation names."""

    def __init__(self, ignore: Sequence[str]) -> None:
        self._ignore = ignore

    def find(self, expected: Json, before: Json, after: Json, path: JsonPath = ()) -> Iterator[str]:
        """`after` matches `expected`, which is ABSENT where the expectation says nothing."""
        if self._ignored(path):
            return
        if is_has(expected) and isinstance(after, list):
            yield from self._other_items(expected["has"], before, after, path)
        elif isinstance(after, dict) and (isinstance(before, dict) or expected is not ABSENT):
            named = expected if isinstance(expected, dict) else {}
            old = before if isinstance(before, dict) else {}
            for key in {**old, **after}:
                wanted, was, now = (side.get(key, ABSENT) for side in (named, old, after))
                yield from self.find(wanted, was, now, (*path, key))
        elif isinstance(expected, list):
            yield from self._listed_items(expected, before, after, path)
        elif expected is not ABSENT:
            return
        elif isinstance(before, list) and isinstance(after, list) and len(before) == len(after):
            for index, (old, new) in enumerate(zip(before, after, strict=True)):
                yield from self.find(ABSENT, old, new, (*path, index))
        elif not same_value(before, after):
            yield f"{spell_path(path)} changed from {show(before)} to {show(after)}"

    def _is_kept(self, expected: Json, before: Json, after: Json, path: JsonPath) -> bool:
        return next(self.find(expected, before, after, path), None) is None

    def _listed_items(
        self, expected: list[Json], before: Json, after: list[Json], path: JsonPath
    ) -> Iterator[str]:
        """The list is stated whole, so items may come, go and move. Each keeps its other keys."""
        old = before if isinstance(before, list) else []
        for index, (wanted, item) in enumerate(zip(expected, after, strict=True)):
            if not isinstance(wanted, dict | list):
                continue
            earlier = [one for one in old if matches(wanted, one)]
            if not earlier and len(old) == len(after):
                earlier = [old[index]]
            if earlier and not any(
                self._is_kept(wanted, one, item, (*path, index)) for one in earlier
            ):
                yield from self.find(wanted, earlier[0], item, (*path, index))

    def _other_items(
        self, wanted: Json, before: Json, after: list[Json], path: JsonPath
    ) -> Iterator[str]:
        """One item may be new, or edited to match. All others stay as they were, in order."""
        old = before if isinstance(before, list) else []
        if len(after) == len(old) + 1:
            at = self._first_change(old, after, path)
            rest = after[:at] + after[at + 1 :]
            if matches(wanted, after[at]) and self._is_kept(ABSENT, old, rest, path):
                return
        elif len(after) == len(old):
            at = self._first_change(old, after, path)
            if at == len(old):
                return
            if isinstance(wanted, dict) and matches(wanted, after[at]):
                yield from self.find(wanted, old[at], after[at], (*path, at))
                yield from self.find(ABSENT, old, [*after[:at], old[at], *after[at + 1 :]], path)
                return
        yield f"other items of {spell_path(path)} changed: from {show(old)} to {show(after)}"

    def _first_change(self, old: list[Json], new: list[Json], path: JsonPath) -> int:
        kept = (self._is_kept(ABSENT, one, new[at], (*path, at)) for at, one in enumerate(old))
        return next((at for at, same in enumerate(kept) if not same), len(old))

    def _ignored(self, path: JsonPath) -> bool:
        """A pattern is a key at any depth, or a dotted path from the top."""
        if not (path and self._ignore):
            return False
        parts = ".".join(map(str, path)).split(".")
        for pattern in self._ignore:
            wanted = pattern.split(".")
            if pattern == path[-1]:
                return True
            if len(wanted) == len(parts) and all(map(fnmatchcase, parts, wanted)):
                return True
        return False
