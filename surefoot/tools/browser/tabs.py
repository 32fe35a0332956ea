"""Which tab the run is in: the newest, unless one input opened several."""

import time

from surefoot.core.errors import SurfaceError
from surefoot.core.observation import Observation, Query
from surefoot.tools.browser.observer import DomObserver
from surefoot.tools.browser.page import BrowserPage

_NEW_TAB_SECONDS = 1.0
"""How long new tabs alone are searched, before the one that opened them is too."""


class OpenTabs:
    """Looks go round the tabs that the last input opened, until one has what was expected."""

    def __init__(self) -> None:
        self.all: list[DomObserver] = []
        """The run is in the last that is open."""
        self._new: list[DomObserver] = []
        self._opener: list[DomObserver] = []
        self._opened_at = 0.0
        self._picked = False
        self._round: list[DomObserver] = []

    @property
    def current(self) -> DomObserver:
        for each in reversed(self.all):
            each.page.require_alive()
            if not each.page.playwright.is_closed():
                return each
        raise SurfaceError("the last tab, or its browser, was closed or killed")

    def is_current(self, tab: DomObserver) -> bool:
        return _still_open(self.all)[-1:] == [tab]

    @property
    def other_candidates(self) -> list[DomObserver]:
        """Other new tabs that may be the one meant, since no expectation has said which is."""
        return [] if self._picked else [t for t in _still_open(self._new) if t is not self.current]

    def add(self, tab: DomObserver) -> None:
        if not self.all:
            self.all.append(tab)
        elif _still_open(self._new):
            self.all.insert(-1, tab)
            self._new.append(tab)
        else:
            self._opener, self._new, self._picked = _still_open(self.all)[-1:], [tab], False
            self._opened_at = time.monotonic()
            self.all.append(tab)

    def go_on_in(self, page: BrowserPage) -> None:
        self.all.sort(key=lambda tab: tab.page is page)
        self.begin_input()

    def begin_input(self) -> None:
        self._new, self._opener, self._round = [], [], []

    def note_look(self, query: Query, seen: Observation) -> None:
        self._round = []
        if query.picks_tab and self._new:
            is_due = not seen.loading and time.monotonic() - self._opened_at > _NEW_TAB_SECONDS
            returns = query.picks_tab == "any" and is_due
            self._picked, self._round = True, self._new + self._opener * returns
        elif seen.actionability and not seen.actionability.matches.count and not self._picked:
            self._round = self._new

    def try_next(self) -> None:
        """The last look did not do. Go to the tab that has waited longest."""
        waiting = [each for each in _still_open(self.all) if each in self._round]
        if waiting:
            self.all.remove(waiting[0])
            self.all.append(waiting[0])


def _still_open(tabs: list[DomObserver]) -> list[DomObserver]:
    return [each for each in tabs if not each.page.playwright.is_closed()]
