"""What to expect of a recorded deed: a change that it caused, and will cause again next time."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from surefoot.core import conditions
from surefoot.core.conditions import Condition
from surefoot.core.names import has_words
from surefoot.core.observation import Write
from surefoot.core.recording import EFFECT_SECONDS, LineKind, PagePhrase, PageText, RecordedAction
from surefoot.core.secrets import Secrets
from surefoot.core.targets import Target

_LONGEST_PHRASE = 60
_MOST_TRIED = 40
_KINDS: tuple[LineKind, ...] = ("message", "heading", "control", "text")
_CALENDAR = (
    r"Jan(?:uary)?|Feb(?:ruary)?|Mar(?:ch)?|Apr(?:il)?|May|June?|July?|Aug(?:ust)?|Sept?(?:ember)?|"
    r"Oct(?:ober)?|Nov(?:ember)?|Dec(?:ember)?|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day|"
    r"Mon|Tue|Wed|Thu|Fri|Sat|Sun|[AP]M|[ap]\.m|UTC|GMT|(?i:today|yesterday|ago|morning|"
    r"afternoon|evening|seconds?|minutes?|hours?|days?|just|now)"
)
_CHANGEABLE_WORD = re.compile(rf"\S*\d\S*|\b(?:{_CALENDAR})\b\S*|\S*(?:://|#\w)\S*|\b[a-f]{{8,}}\b")
_LOOSE_ENDS = re.compile(
    r"^[^\w“\"'(]+|(?:[\s.,:;!·|(-]|\s(?:at|on|in|by|of|for|to|is|a|an|the))+$"
)
_IN_PROGRESS = re.compile(r"(?:…|\.\.\.)$|^(?:loading|saving|sending|please wait)\b", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Change:
    condition: Condition
    seconds: float = 0.0
    """How long it took to come."""


@dataclass(frozen=True, slots=True)
class Phrase:
    words: str
    kind: LineKind
    at: float


def steady_words(text: str) -> str | None:
    """The longest part with no number, date or id in it: "Saved" of "Saved at 10:02"."""
    if _IN_PROGRESS.search(text):
        return None
    parts = (_LOOSE_ENDS.sub("", part) for part in _CHANGEABLE_WORD.split(text))
    words = max(parts, key=len)
    if len(words) > _LONGEST_PHRASE:
        words = _LOOSE_ENDS.sub("", words[: _LONGEST_PHRASE + 1].rpartition(" ")[0])
    return words if sum(map(str.isalpha, words)) >= 2 and has_words(text, words) else None


def shows(scene: PageText, words: str) -> bool:
    """Erring towards yes, since a name is also matched whatever its case."""
    wanted = words.casefold()
    return any(
        wanted == text.rstrip(":*… ") or (wanted in text and has_words(line.text, words))
        for line in scene.lines
        for text in (line.text.casefold(),)
    )


def stores(deed: RecordedAction) -> list[Write]:
    """Its accepted requests that are meant to store something, on the page's own host."""
    host = urlsplit(deed.before.url).hostname
    return [
        write
        for write in deed.writes
        if write.accepted
        and write.method not in ("GET", "HEAD", "OPTIONS")
        and urlsplit(write.url).hostname == host
    ]


class Changes:
    """Reads the changes of each deed, knowing from all of them what changes by itself."""

    def __init__(self, deeds: Sequence[RecordedAction], secrets: Secrets) -> None:
        self._secrets = secrets
        self._restless = {holder for deed in deeds for holder in _restless_holders(deed)}

    def expected_of(self, deed: RecordedAction) -> Change | None:
        """The strongest sign first. None leaves the step its default expectation."""
        if deed.downloads:
            return Change(conditions.Downloaded(_any_id(deed.downloads[0])))
        moved, came = self._new_address(deed), next(self.appeared(deed), None)
        shown = None
        if came:
            shown = Change(conditions.Visible(Target.named(came.words)), came.at - deed.at)
            if came.kind in ("message", "heading"):
                return shown
        if moved:
            return Change(conditions.UrlHas(moved), deed.busy_until - deed.at)
        sent = [write for write in stores(deed) if not self.tells_secret(write.url)]
        if sent:
            path = "/".join("*" if _is_id(p) else p for p in urlsplit(sent[0].url).path.split("/"))
            return Change(conditions.Requested(sent[0].method, path), deed.busy_until - deed.at)
        gone = (Change(conditions.Gone(Target.named(it.words))) for it in self.vanished(deed))
        return shown or next(gone, None)

    def appeared(self, deed: RecordedAction) -> Iterator[Phrase]:
        """Best first. Only a message may have gone again by the next deed."""
        lasting, first_seen = set(deed.last_scene.lines), dict[PagePhrase, float]()
        for scene in deed.after:
            if scene.at <= deed.busy_until + EFFECT_SECONDS:
                first_seen |= {line: scene.at for line in scene.lines if line not in first_seen}
        old = {line.text for line in deed.before.lines}
        new = [
            line
            for line in sorted(first_seen, key=lambda line: line not in lasting)
            if line.text not in old and (line in lasting or line.kind == "message")
        ]
        for line, words in self._steady(new, deed.before):
            yield Phrase(words, line.kind, first_seen[line])

    def vanished(self, deed: RecordedAction) -> Iterator[Phrase]:
        """Messages are left out: they fade whatever is done."""
        soon = [scene for scene in deed.after if scene.at <= deed.busy_until + EFFECT_SECONDS]
        left = {line.text for scene in (*soon[-1:], deed.last_scene) for line in scene.lines}
        gone = [line for line in deed.before.lines if line.text not in left and soon]
        for line, words in self._steady(
            [it for it in gone if it.kind != "message"], deed.last_scene
        ):
            yield Phrase(words, line.kind, deed.at)

    def tells_secret(self, text: str) -> bool:
        return self._secrets.redact(text) != text

    def _steady(
        self, lines: list[PagePhrase], absent_from: PageText
    ) -> Iterator[tuple[PagePhrase, str]]:
        calm = [line for line in lines if line.holder not in self._restless]
        for line in sorted(calm, key=lambda line: _KINDS.index(line.kind))[:_MOST_TRIED]:
            words = None if self.tells_secret(line.text) else steady_words(line.text)
            if words and not shows(absent_from, words):
                yield line, words

    def _new_address(self, deed: RecordedAction) -> str | None:
        """The last part of the new path that has no id in it, and that the old one lacks."""
        old, new = deed.before.url, urlsplit(deed.last_scene.url)
        route = f"#{new.fragment.partition('?')[0]}" if new.fragment else ""
        marked = "/".join("\0" if _is_id(p) else p for p in (new.path + route).split("/"))
        parts = [part for part in marked.split("\0") if len(part) > 2 and part not in old]
        return next((part for part in reversed(parts) if not self.tells_secret(part)), None)


def _restless_holders(deed: RecordedAction) -> Iterator[str]:
    """Those that the page saw changing again and again, or that changed long after the deed."""
    earlier: dict[str, set[str]] = {}
    for scene in (deed.before, *deed.after):
        yield from (line.holder for line in scene.lines if line.kind == "restless")
        held: defaultdict[str, set[str]] = defaultdict(set)
        for line in scene.lines:
            held[line.holder].add(line.text)
        if scene.at > deed.busy_until + EFFECT_SECONDS:
            yield from (holder for holder, now in held.items() if earlier.get(holder, now) != now)
        earlier = held


def has_id(url: str) -> bool:
    parts = urlsplit(url)
    return any(map(_is_id, re.split(r"[/?&=]", f"{parts.path}?{parts.query}/{parts.fragment}")))


def _is_id(segment: str) -> bool:
    is_token = len(segment) >= 16 and not segment.islower()
    return is_token or (bool(re.search(r"[\d=;]", segment)) and not re.fullmatch(r"v\d", segment))


def _any_id(file_name: str) -> str:
    path = PurePosixPath(file_name)
    return file_name if re.fullmatch(r"[^\d\[\]*?]+", path.stem) else f"*{path.suffix}"
