"""What a surface is asked, and what it sees."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from surefoot.core.forms import FormReading
from surefoot.core.geometry import Box, Point, Size
from surefoot.core.targets import ElementQuery
from surefoot.core.text import excerpt


class Reaction(StrEnum):
    """An effect of an input other than a write or a dialog. Each value is its words in reports."""

    PAGE_CHANGED = "the page changed"
    SCREEN_CHANGED = "the screen changed"
    FIELD_FOCUSED = "the field took the focus"
    TIMER = "a timer started"
    STORAGE = "storage changed"
    CLIPBOARD = "the clipboard changed"
    MESSAGE = "a message was posted"
    CONNECTION = "a connection opened"
    BEACON = "a beacon was sent"
    ASYNC_WORK = "the page began some work"
    DOWNLOAD = "a download began"
    NAVIGATED = "the page navigated"
    FRAME_NAVIGATED = "the frame navigated or closed"
    TAB_OPENED = "a tab opened"
    TAB_CLOSED = "a tab closed"

    # These are only ever possible reactions.
    PAGE_NOT_READ = "the page was not read"
    WATCHED_LATE = "the page was open before it could be watched in full"
    NAVIGATED_BY_ITSELF = "the page navigated by itself"
    RESOURCE_LOADED = "the page loaded something"
    EARLIER_REQUEST = "the page is still waiting for an earlier request"
    PENDING_TIMER = "a timer of the page has yet to run"
    CANVAS = "a canvas may have changed"
    OTHER_FRAME = "another frame may have been told"
    LINK_FOLLOWED = "a link was followed"
    TOOLTIP = "a tooltip came or went"
    ANIMATED_REGION = "a part that was already changing changed"
    STYLING = "something changed that may be only hover or focus styling"
    UNSEEN = "the input may have had an effect that cannot be seen"


@dataclass(frozen=True, slots=True)
class Capabilities:
    """What a surface can be trusted to notice. The retry table depends on it."""

    all_effects: bool = False
    """It sees writes, timers, storage and messages, so "nothing reacted" is a fact. It also
    knows which input changed a field, and can hold writes back behind a barrier."""
    noisy: bool = False
    """One look may be wrong, so a skip or a retry needs two that agree."""


SegmentUnit: TypeAlias = Literal["year", "month", "day", "hour", "minute", "second", "period"]


@dataclass(frozen=True, slots=True)
class Segment:
    """One part of a date or time field. A "period" is AM or PM."""

    unit: SegmentUnit
    text: str


@dataclass(frozen=True, slots=True)
class Element:
    handle: str
    """The same while the element lives; a replacement gets another."""
    role: str
    name: str
    box: Box
    text: str = ""
    value: str | None = None
    """What a field holds. None for anything else, and when it cannot be read."""
    checked: bool | None = None
    """None when it has no such state, or the state cannot be read."""
    chosen: tuple[str, ...] = ()
    """The labels and values of what a list has chosen, or the names of attached files."""
    widget: Literal["text", "password", "native_list", "file", "other"] = "other"
    list_is_open: bool = False
    """Its options show now, so that no click is needed to see them."""
    place: str | None = None
    """The heading or row that it is in, given when there are several matches."""
    self_changing: bool = False
    """Its last change was the page's own doing, not the last action's."""
    mixed: bool = False
    """A box that is neither on nor off. `checked` is then None."""
    changed_by: int | None = field(default=None, compare=False)
    """The number of the step's input that last changed its text or state. It is 0 if the page did
    that by itself, and None if the cause is not known."""
    input_type: str = field(default="", compare=False)
    """As in HTML. A browser spells the values of some types its own way."""
    decimal_mark: str = field(default=".", compare=False)
    """That of the language that the field is in."""
    search_field: str | None = field(default=None, compare=False)
    """The handle of the text field in an open list's popup."""
    segments: tuple[Segment, ...] = field(default=(), compare=False)
    """The parts of the date or time that it is, or is one of."""
    tags: tuple[str, ...] = field(default=(), compare=False)
    """What the field made of the text last typed into it, apart from what it still holds."""
    enabled: bool | None = field(default=None, compare=False)
    focused: bool | None = field(default=None, compare=False)
    """None where that cannot be told, as for `enabled`."""
    attributes: tuple[tuple[str, str | None], ...] = field(default=(), compare=False)
    """The one that was asked for, with None if the element lacks it."""

    def __str__(self) -> str:
        label = excerpt(self.name or self.text, 60)
        return f'{self.role} "{label}"' if label else f"an unnamed {self.role}"


@dataclass(frozen=True, slots=True)
class Matches:
    """The equally good, shown matches of a query, after `inside`, `near` and `nth`."""

    elements: tuple[Element, ...] = ()
    """The first few."""
    count: int = 0
    incomplete_because: str | None = None
    """Why there may be more than were seen. With one, absence proves nothing."""

    @property
    def only(self) -> Element | None:
        return self.elements[0] if self.count == 1 else None


@dataclass(frozen=True, slots=True)
class ClickPoint:
    """An element and a point at which it can be clicked."""

    element: Element
    point: Point
    in_item: bool = False
    """It belongs to a row or an item of an overlay, and so acts on that item."""


@dataclass(frozen=True, slots=True)
class Overlay:
    """Something that lies over the target."""

    handle: str
    kind: Literal["dialog", "alert", "menu", "layer"]
    text: str
    box: Box
    controls: tuple[ClickPoint, ...] = ()
    label: str = ""
    """What to call it when it has no text, such as `div#backdrop`."""
    opened_by_step: bool = False
    used_by_step: bool = False
    """A step has clicked or typed in it."""
    over_dialog: bool = False
    """Escape might close another dialog: the target's, or one that the steps are working in."""
    blank_spot: ClickPoint | None = None
    """For a menu, a place in the target's dialog or page where a click only closes the menu."""


@dataclass(frozen=True, slots=True)
class Actionability:
    """How the target of an action stands. With one match, one of the last three is set."""

    matches: Matches
    point: Point | None = None
    """Where to click: the match is enabled and on top there."""
    overlay: Overlay | None = None
    blocked_by: str | None = None
    """Why it must be waited for, such as "disabled" or "still moving"."""


_CODE_TYPES = ("javascript", "/css", "/wasm")
_CODE_NAMES = (".js", ".mjs", ".css", ".wasm")


@dataclass(frozen=True, slots=True)
class Write:
    """A request or socket message that the page was not already sending by itself."""

    method: str
    url: str
    traced: bool
    """It descends from the action. One that does not still forbids a retry."""
    open: bool = False
    status: int | None = None
    """None while open, for a socket message, and when the connection failed."""
    failure: str | None = None
    navigation: bool = False
    content_type: str | None = field(default=None, compare=False)

    @property
    def loads_code(self) -> bool:
        """It fetches a script or a style sheet, by its answer or else by its name."""
        if self.content_type and not self.refused:
            return self.is_lookup and self.content_type.partition(";")[0].endswith(_CODE_TYPES)
        return self.is_lookup and urlsplit(self.url).path.endswith(_CODE_NAMES)

    @property
    def only_reads(self) -> bool:
        """By its method. It may store something all the same."""
        return self.method in ("GET", "HEAD", "OPTIONS")

    @property
    def is_lookup(self) -> bool:
        """A GET in the background. It may store something, but mostly does not."""
        return self.only_reads and not self.navigation

    @property
    def accepted(self) -> bool:
        return not self.open and self.status is not None and self.status < 400

    @property
    def refused(self) -> bool:
        return self.status is not None and self.status >= 400

    def __str__(self) -> str:
        return f"{self.method} {urlsplit(self.url).path or '/'}"


@dataclass(frozen=True, slots=True)
class NativeDialog:
    kind: str
    text: str
    announced: bool


@dataclass(frozen=True, slots=True)
class Effects:
    """What happened since the last input was sent."""

    writes: tuple[Write, ...] = ()
    reactions: tuple[Reaction, ...] = ()
    """Other effects of the input."""
    possible_reactions: tuple[Reaction, ...] = ()
    """Changes that may be its effect or the page's own doing."""
    dialogs: tuple[NativeDialog, ...] = ()
    """One that was not announced is reported once, by the next look."""
    downloads: tuple[str, ...] = ()
    confined: bool = False
    """The reactions are no more than a redraw, a move of the focus, or the field's own text."""
    content_changed: bool = False
    """What the screen says has changed, apart from the field's own text."""
    held_back: tuple[str, ...] = ()
    """Writes that a barrier stopped. Each is reported once, by the next look."""
    exceptions: tuple[str, ...] | None = None
    """The uncaught errors, whole, for conditions. None where they cannot be seen."""
    thrown: tuple[str, ...] = ()
    """The page's first uncaught exceptions. They are for messages, and count as no reaction."""

    @property
    def unannounced_dialog(self) -> NativeDialog | None:
        return next((dialog for dialog in self.dialogs if not dialog.announced), None)

    @property
    def reacted(self) -> bool:
        """Something surely answered the input."""
        traced = any(write.traced for write in self.writes)
        return bool(traced or self.reactions or self.dialogs or self.downloads)

    @property
    def quiet(self) -> bool:
        """Nothing happened that might be an answer to the input."""
        return not (self.reacted or self.writes or self.possible_reactions)

    @property
    def lasting(self) -> bool:
        """Something happened that a second input might do a second time."""
        if self.writes or self.dialogs or self.downloads:
            return True
        return not self.confined and bool(
            self.reactions or self.possible_reactions or self.content_changed
        )


@dataclass(frozen=True, slots=True)
class Query:
    act_on: ElementQuery | None = None
    """The target to bring into view and hit-test. An empty target is the focused element."""
    queries: tuple[ElementQuery, ...] = ()
    option: str | None = None
    """A native list that lacks this option is blocked by that."""
    steady: bool = False
    """Give a point only if the target held still over two frames."""
    reuse: bool = False
    """A surface whose looks are dear may answer from its last one, if no input came since."""
    thorough: bool = False
    """Absence will be relied on: spend what it takes to rule out blind spots."""
    picks_tab: Literal["new", "any"] | None = None
    """The look is for an expected change. If the last input opened tabs, the run goes on in the one
    that shows it. With "any", that may be the tab that opened them."""
    prefetch: "Query | None" = None
    """What the next step will ask, given with a look that has no target. A surface may answer that
    too and keep it for `reuse`, if it neither scrolls nor waits for it."""
    drag: Literal["from", "to"] | None = None
    """The target is this end of a drag, and so need not take clicks."""
    forms: bool = False
    """Read the fields and the text too. A surface that cannot may ignore this."""
    form_of: str | None = None
    """With `forms`, the handle of the element that is about to be worked."""


@dataclass(frozen=True, slots=True)
class BaselineMatch:
    """How the screen compares with a baseline."""

    holds: bool | None
    seen: str
    recorded: bool = False
    """Baselines are being updated, so this screen is the baseline."""


@dataclass(frozen=True, slots=True)
class Observation:
    url: str | None = None
    """None where the surface has no such thing, as for `title`."""
    title: str | None = None
    loading: bool = False
    actionability: Actionability | None = None
    found: Mapping[ElementQuery, Matches] = field(default_factory=dict)
    effects: Effects = Effects()
    baseline_matches: Mapping[ElementQuery, BaselineMatch] = field(default_factory=dict)
    uncertain_because: str | None = None
    """Why this may not be the page that was meant. What its title lacks then proves nothing."""
    forms: FormReading | None = None
    settling: bool = False
    """The page has work under way that an input must not get ahead of. That ends in seconds."""
    starting: bool = False
    """The first page is still on its way, so the time for finding a target has not begun."""


@dataclass(frozen=True, slots=True)
class ListedElement:
    """Something on the screen that a step could name."""

    element: Element
    inside: str | None = None
    """The heading or row that tells it from others of the same name."""
    depth: int | None = None
    """How many listed rows, dialogs and the like it is in. Give it for all elements, in reading
    order, or for none."""
    states: tuple[str, ...] = ()
    """Such as "disabled", "selected" or "expanded". "error" marks the app's own complaint."""
    options: tuple[str, ...] = ()
    """The labels that a list offers, where they are not listed as elements."""
    in_view: bool = True
    has_code: bool = False
    """Some of its text is marked as program code."""


@dataclass(frozen=True, slots=True)
class ScreenImage:
    data: bytes
    format: Literal["png", "jpeg"]
    at: float
    """When the screen looked like this, on the run's clock."""
    viewport: Size
    """In CSS pixels. The image itself may be larger or smaller."""
