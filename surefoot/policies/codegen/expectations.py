"""What to expect of a recorded event: a change that it caused, and will cause again next time."""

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


def shows(page: PageText, words: str) -> bool:
    """Erring towards yes, since a name is also matched whatever its case."""
    wanted = words.casefold()
    return any(
        wanted == text.rstrip(":*… ") or (wanted in text and has_words(line.text, words))
        for line in page.lines
        for text in (line.text.casefold(),)
    )


def stores(event: RecordedAction) -> list[Write]:
    """Its accepted requests that are meant to store something, on the page's own host."""
    host = urlsplit(event.before.url).hostname
    return [
        write
        for write in event.writes
        if write.accepted
        and write.method not in ("GET", "HEAD", "OPTIONS")
        and urlsplit(write.url).hostname == host
    ]


class Changes:
    """Reads the changes of each event, knowing from all of them what changes by itself."""

    def __init__(self, events: Sequence[RecordedAction], secrets: Secrets) -> None:
        self._secrets = secrets
        self._self_changing = {
            holder for event in events for holder in _self_changing_holders(event)
        }

    def expected_of(self, event: RecordedAction) -> Change | None:
        """The strongest sign first. None leaves the step its default expectation."""
        if event.downloads:
            return Change(conditions.Downloaded(_any_id(event.downloads[0])))
        moved, came = self._new_address(event), next(self.appeared(event), None)
        shown = None
        if came:
            shown = Change(conditions.Visible(Target.named(came.words)), came.at - event.at)
            if came.kind in ("message", "heading"):
                return shown
        if moved:
            return Change(conditions.UrlHas(moved), event.busy_until - event.at)
        sent = [write for write in stores(event) if not self.tells_secret(write.url)]
        if sent:
            path = "/".join("*" if _is_id(p) else p for p in urlsplit(sent[0].url).path.split("/"))
            return Change(conditions.Requested(sent[0].method, path), event.busy_until - event.at)
        gone = (Change(conditions.Gone(Target.named(it.words))) for it in self.vanished(event))
        return shown or next(gone, None)

    def appeared(self, event: RecordedAction) -> Iterator[Phrase]:
        """Best first. Only a message may have gone again by the next event."""
        lasting, first_seen = set(event.last_text.lines), dict[PagePhrase, float]()
        for page in event.after:
            if page.at <= event.busy_until + EFFECT_SECONDS:
                first_seen |= {line: page.at for line in page.lines if line not in first_seen}
        old = {line.text for line in event.before.lines}
        new = [
            line
            for line in sorted(first_seen, key=lambda line: line not in lasting)
            if line.text not in old and (line in lasting or line.kind == "message")
        ]
        for line, words in self._steady(new, event.before):
            yield Phrase(words, line.kind, first_seen[line])

    def vanished(self, event: RecordedAction) -> Iterator[Phrase]:
        """Messages are left out: they fade whatever is done."""
        soon = [page for page in event.after if page.at <= event.busy_until + EFFECT_SECONDS]
        left = {line.text for page in (*soon[-1:], event.last_text) for line in page.lines}
        gone = [line for line in event.before.lines if line.text not in left and soon]
        for line, words in self._steady(
            [it for it in gone if it.kind != "message"], event.last_text
        ):
            yield Phrase(words, line.kind, event.at)

    def tells_secret(self, text: str) -> bool:
        return self._secrets.redact(text) != text

    def _steady(
        self, lines: list[PagePhrase], absent_from: PageText
    ) -> Iterator[tuple[PagePhrase, str]]:
        stable = [line for line in lines if line.holder not in self._self_changing]
        for line in sorted(stable, key=lambda line: _KINDS.index(line.kind))[:_MOST_TRIED]:
            words = None if self.tells_secret(line.text) else steady_words(line.text)
            if words and not shows(absent_from, words):
                yield line, words

    def _new_address(self, event: RecordedAction) -> str | None:
        """The last part of the new path that has no id in it, and that the old one lacks."""
        old, new = event.before.url, urlsplit(event.last_text.url)
        route = f"#{new.fragment.partition('?')[0]}" if new.fragment else ""
        marked = "/".join("\0" if _is_id(p) else p for p in (new.path + route).split("/"))
        parts = [part for part in marked.split("\0") if len(part) > 2 and part not in old]
        return next((part for part in reversed(parts) if not self.tells_secret(part)), None)


def _self_changing_holders(event: RecordedAction) -> Iterator[str]:
    """Those that the page saw changing again and again, or that changed long after the event."""
    earlier: dict[str, set[str]] = {}
    for page in (event.before, *event.after):
        yield from (line.holder for line in page.lines if line.kind == "restless")
        held: defaultdict[str, set[str]] = defaultdict(set)
        for line in page.lines:
            held[line.holder].add(line.text)
        if page.at > event.busy_until + EFFECT_SECONDS:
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
