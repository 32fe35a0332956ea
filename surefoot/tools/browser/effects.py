"""What has happened in the browser since the last input, from its events and from each look."""

import itertools
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from playwright.async_api import Dialog, Download
from playwright.async_api import Error as PlaywrightError

from surefoot.core.actions import DialogAnswer
from surefoot.core.observation import Effects, NativeDialog, Reaction, Write
from surefoot.core.page_log import NetworkRequest, PageException
from surefoot.tools.browser.network import WriteLog
from surefoot.tools.browser.wire import WireEffects, decode_reaction

# Numbers never repeat in a process, since a user's page keeps its hooks from run to run.
_actions = itertools.count(1)
_MOST_HELD_BACK = 20


@dataclass
class _SinceInput:
    answer: DialogAnswer | None = None
    began: float = field(default_factory=time.monotonic)
    heard: bool = False
    """A listener, or the browser itself, took the input. Until then nothing is its effect."""
    rerouted: bool = False
    confined: bool = True
    content_changed: bool = False
    reactions: list[Reaction] = field(default_factory=list)
    dialogs: list[NativeDialog] = field(default_factory=list)
    downloads: list[str] = field(default_factory=list)
    exceptions: dict[str, None] = field(default_factory=dict)


class EffectLog:
    def __init__(self, writes: WriteLog, on_change: Callable[[], None]) -> None:
        self._writes = writes
        self._on_change = on_change
        self._since = _SinceInput()
        self._unannounced: list[NativeDialog] = []
        self._held_back: list[str] = []

    @property
    def seconds_since_input(self) -> float:
        return time.monotonic() - self._since.began

    def begin_input(self, answer: DialogAnswer | None) -> None:
        self._writes.begin(next(_actions), last_was_heard=self._since.heard)
        self._since = _SinceInput(answer)

    def forget(self) -> None:
        """What has happened so far was no input's doing."""
        self._since = _SinceInput()

    def react(self, reaction: Reaction) -> None:
        self._add(reaction)
        self._since.confined = False
        self._on_change()

    def held_back(self, write: str) -> None:
        if write not in self._held_back and len(self._held_back) < _MOST_HELD_BACK:
            self._held_back.append(write)

    def on_logged(self, entry: PageException | NetworkRequest) -> None:
        if isinstance(entry, PageException):
            self._since.exceptions[entry.text] = None
            self._on_change()

    def rerouted(self) -> None:
        """The URL changed within the document, as some pages make it do all the while."""
        self._since.rerouted = True

    async def follow(self, download: Download) -> None:
        """The browser also begins one for a file that the server refuses or breaks off."""
        since = self._since
        self.react(Reaction.DOWNLOAD)
        with suppress(PlaywrightError):
            if await download.failure() is None:
                since.downloads.append(download.suggested_filename)
                self._on_change()

    async def answer(self, dialog: Dialog) -> bool:
        """As the step said, or else by dismissing it. True if it was accepted."""
        answer = self._since.answer
        text = dialog.message or ("Leave this page?" if dialog.type == "beforeunload" else "")
        seen = NativeDialog(dialog.type, text, announced=answer is not None)
        (self._since.dialogs if answer else self._unannounced).append(seen)
        self._on_change()
        with suppress(PlaywrightError):
            await (dialog.accept(dialog.default_value) if answer == "accept" else dialog.dismiss())
        return answer == "accept"

    def settled_writes(self) -> set[int]:
        """Take these before a look: an answer that comes during it is not on the page it saw."""
        return {key for key, write in self._writes.writes(heard=True).items() if not write.open}

    def joined(self, reported: Sequence[WireEffects], settled: set[int]) -> Effects:
        """`reported` is what each document said in one look."""
        since = self._since
        for each in reported:
            for reaction in each["reactions"]:
                self._add(decode_reaction(reaction))
            since.confined &= each["confined"]
            since.content_changed |= each["contentChanged"]
        if self._writes.sent_beacon:
            self._add(Reaction.BEACON)
        since.heard |= bool(since.reactions) or any(each["heard"] for each in reported)
        if since.heard and since.rerouted:
            self._add(Reaction.NAVIGATED)
        possible_reactions = [
            decode_reaction(word) for each in reported for word in each["possibleReactions"]
        ]
        if not reported:
            possible_reactions.append(Reaction.PAGE_NOT_READ)
        if self._writes.navigates_by_itself:
            possible_reactions.append(Reaction.NAVIGATED_BY_ITSELF)
        if since.heard and self._writes.loaded_resources:
            possible_reactions.append(Reaction.RESOURCE_LOADED)
        if since.heard and not since.reactions and self._writes.awaits_earlier_reply:
            possible_reactions.append(Reaction.EARLIER_REQUEST)
        writes = self._writes.writes(heard=since.heard)
        unannounced, self._unannounced = self._unannounced, []
        held_back, self._held_back = self._held_back, []
        loaded = since.heard and (since.rerouted or self._writes.loaded_resources)
        return Effects(
            writes=tuple(w if key in settled else _as_open(w) for key, w in writes.items()),
            reactions=tuple(since.reactions),
            possible_reactions=tuple(possible_reactions),
            dialogs=(*since.dialogs, *unannounced),
            downloads=tuple(since.downloads),
            confined=bool(reported) and since.confined and not (loaded or self._writes.sent_beacon),
            content_changed=since.content_changed,
            held_back=tuple(held_back),
            exceptions=tuple(since.exceptions),
        )

    def _add(self, reaction: Reaction) -> None:
        if reaction not in self._since.reactions:
            self._since.reactions.append(reaction)


def _as_open(write: Write) -> Write:
    return replace(write, open=True, status=None, failure=None)
