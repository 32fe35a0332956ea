"""How much of a page's log is kept, and in what form."""

import html
import re
from collections import deque
from typing import TypeAlias

from surefoot.core.credentials import Credentials
from surefoot.core.page_log import ConsoleEntry, NetworkRequest, PageException, UrlChange

Entry: TypeAlias = ConsoleEntry | PageException | NetworkRequest | UrlChange

_LONGEST = {
    "url": 500,
    "source": 500,
    "content_type": 100,
    "text": 1000,
    "stack": 2000,
    "request_body": 4000,
    "response_body": 4000,
}
_SENT = ("url", "source", "request_body")
_ENTRY_SIZE = 150
"""What an entry takes besides its texts."""
_MOST_SAVED_UP, _PER_INPUT = 32_000, 2000
_MOST_HELD = 100
_BODIES_PER_INPUT = 20
_MARKUP = re.compile(r"<(script|style)\b.*?(?:</\1|\Z)[^<>]*+>?|<[^<>]*+>", re.I | re.DOTALL)


class LogQuota:
    """Characters that may be stored. It holds the latest entries past that, for a failed run."""

    def __init__(self) -> None:
        self.held: deque[Entry] = deque(maxlen=_MOST_HELD)
        self._characters = _MOST_SAVED_UP
        self._bodies = _BODIES_PER_INPUT

    def begin_input(self) -> None:
        self._characters = min(self._characters + _PER_INPUT, _MOST_SAVED_UP)
        self._bodies = _BODIES_PER_INPUT

    def take_body(self) -> bool:
        self._bodies -= 1
        return self._bodies >= 0

    def take(self, entry: Entry) -> bool:
        if self._characters <= 0:
            return False
        texts = _texts(entry).items()
        self._characters -= _ENTRY_SIZE + sum(min(len(text), _LONGEST[key]) for key, text in texts)
        return True


def storable(entry: Entry, credentials: Credentials) -> Entry:
    hidden = {
        key: credentials.hide(text, _LONGEST[key], sent=key in _SENT)
        for key, text in _texts(entry).items()
    }
    return entry.model_copy(update=hidden)


def text_of_html(source: str) -> str:
    """The start of an error page's source is styles, and says nothing."""
    return " ".join(html.unescape(_MARKUP.sub(" ", source)).split())


def _texts(entry: Entry) -> dict[str, str]:
    return {key: value for key, value in entry if key in _LONGEST and value}
