"""The JSON messages between Python and the page scripts, and our types to and from them.

`npm run wire` writes the same declarations as `js/src/wire.ts`. Nothing is validated at run time.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NotRequired, TypeAlias, cast

# Before Python 3.12, pydantic can read only these two, and not those in `typing`.
from typing_extensions import TypeAliasType, TypedDict

from surefoot.core.forms import FormField, FormReading, ShownText, TextPlace
from surefoot.core.geometry import Box, Point
from surefoot.core.inputs import Barrier
from surefoot.core.observation import ClickPoint, Element, Overlay, Reaction, Segment, SegmentUnit
from surefoot.core.recording import LineKind
from surefoot.core.regex import compile_regex
from surefoot.core.targets import ElementQuery, Purpose, Target

Wire: TypeAlias = dict[str, Any]
"""Any JSON object, such as a message of the browser's own protocol."""

WirePoint = TypeAliasType("WirePoint", tuple[float, float])
WireBox = TypeAliasType("WireBox", tuple[float, float, float, float])
InputKind = TypeAliasType("InputKind", Literal["pointer", "hover", "text", "option", "file", "key"])

# What a look asks, and what it finds


class Coordinates(TypedDict):
    x: float
    y: float


class WireState(TypedDict):
    test: str
    following: list[int]


class WireRegex(TypedDict):
    states: list[WireState]
    ignoreCase: bool


class WireTarget(TypedDict, total=False):
    """`onlyField` stands for the one field of a frame whose caption is outside the frame."""

    names: list[str]
    contains: str
    matches: WireRegex
    role: str
    inside: "WireTarget"
    near: str
    nth: int
    testId: str
    css: str
    at: Coordinates
    onlyField: bool


class WireQuery(TypedDict):
    target: WireTarget
    use: Purpose
    handle: NotRequired[str | None]
    attribute: NotRequired[str | None]


class WireSegment(TypedDict):
    unit: SegmentUnit
    text: str


class WireElement(TypedDict):
    handle: str
    role: str
    name: str
    box: WireBox
    text: str
    value: str | None
    checked: bool | None
    mixed: bool
    chosen: list[str]
    widget: Literal["text", "password", "native_list", "file", "other"]
    listIsOpen: bool
    searchField: NotRequired[str | None]
    selfChanging: bool
    place: NotRequired[str | None]
    changedBy: NotRequired[int | None]
    inputType: NotRequired[str]
    decimalMark: NotRequired[str]
    enabled: NotRequired[bool]
    focused: NotRequired[bool]
    attributes: NotRequired[list[tuple[str, str | None]]]
    segments: NotRequired[list[WireSegment]]
    tags: NotRequired[list[str]]


class WireMatches(TypedDict):
    """Among frames, the matches with the highest `rank` win."""

    count: int
    elements: list[WireElement]
    rank: NotRequired[int]
    isPinned: NotRequired[bool]
    incompleteBecause: NotRequired[str]


class WireClickPoint(TypedDict):
    element: WireElement
    point: WirePoint
    inItem: NotRequired[bool]


class WireOverlay(TypedDict):
    """`frame` is the handle of a frame that holds its content."""

    handle: str
    kind: Literal["dialog", "alert", "menu", "layer"]
    text: str
    label: str
    box: WireBox
    controls: list[WireClickPoint]
    openedByStep: bool
    usedByStep: bool
    overDialog: bool
    blankSpot: WireClickPoint | None
    frame: str | None


class OverlayContent(TypedDict):
    """What the document in an overlay's frame shows."""

    document: str
    text: str
    controls: list[WireClickPoint]


class ActionabilityOptions(TypedDict):
    option: str | None
    steady: NotRequired[bool]
    drag: NotRequired[Literal["from", "to"]]


class ActionabilityArgs(ActionabilityOptions):
    handle: str
    query: WireQuery


class WireActionability(TypedDict, total=False):
    """One of the first three is set."""

    point: WirePoint
    overlay: WireOverlay
    blockedBy: str
    box: WireBox


class FramePosition(TypedDict):
    """Where a frame's viewport lies in its parent's."""

    left: float
    top: float
    scale: float


class FramePointArgs(TypedDict):
    handle: str
    point: WirePoint


class WireFrame(FramePosition):
    """A frame, with each query as it applies in there, or null where it does not."""

    handle: str
    queries: list[WireQuery | None]


class WireEffects(TypedDict):
    heard: bool
    reactions: list[Reaction]
    possibleReactions: list[Reaction]
    confined: bool
    contentChanged: bool


class LookArgs(TypedDict):
    """With `targetOptions`, the first query is an action's target. `prefetch` is the next look."""

    queries: list[WireQuery | None]
    targetOptions: ActionabilityOptions | None
    prefetch: list[WireQuery]
    action: int
    heard: bool
    isTop: bool


class PrefetchResult(TypedDict):
    found: list[WireMatches]
    actionability: WireActionability


class LookResult(TypedDict):
    document: str
    url: str
    title: str
    parsing: bool
    loading: bool
    settling: bool
    showsProgress: bool
    isTargetNew: bool
    seconds: float
    found: list[WireMatches]
    actionability: WireActionability | None
    prefetch: PrefetchResult | None
    frames: list[WireFrame]
    effects: WireEffects


class WireListedElement(TypedDict):
    element: WireElement
    inside: str | None
    isText: bool


class ReadFormsArgs(TypedDict):
    handle: str | None


class WireFormField(TypedDict):
    key: str
    value: str
    hasText: bool
    shown: bool
    invalid: bool
    inForm: bool
    handle: str


class WireShownText(TypedDict):
    text: str
    place: TextPlace
    handle: str
    fieldKeys: list[str]


class WireForms(TypedDict):
    document: str
    fields: list[WireFormField]
    texts: list[WireShownText]
    complete: bool


class WireTreeItem(TypedDict):
    element: WireElement
    depth: int
    inside: str | None
    states: list[str]
    options: list[str]
    inView: bool
    hasCode: bool


# Sending an input


class ArmArgs(TypedDict):
    """`ends` is the event that completes a pointer gesture."""

    action: int
    kind: InputKind
    handle: str | None
    unchanged: list[str]
    barrier: Barrier | None
    ends: NotRequired[str]
    text: NotRequired[str]
    otherWay: NotRequired[bool]
    inParts: NotRequired[bool]
    option: NotRequired[str]


class ArmResult(TypedDict, total=False):
    """`keys` says which characters of a text must come as key presses, or how else it goes in."""

    problem: str
    locked: bool
    done: bool
    keys: Literal["none", "last", "all", "parts", "paste", "arrows"]


class DisarmArgs(TypedDict, total=False):
    point: WirePoint | None


class DropSpotArgs(TypedDict):
    handle: str
    dragged: str


class DragPauseArgs(TypedDict):
    after: Literal["press", "lift", "move", "drop"]
    milliseconds: float


class WireInputResult(TypedDict):
    action: int
    delivery: Literal["reached", "pressed", "stopped"]
    final: NotRequired[bool]
    interceptedBy: NotRequired[str]
    problem: NotRequired[str]


# Searching lists that scroll


class ScrollToFindArgs(TypedDict):
    query: WireQuery
    action: int
    milliseconds: float


class Stillness(TypedDict):
    stillFor: float
    timers: int


class WirePendingWork(TypedDict):
    timers: int
    rounds: int
    busy: bool


class WirePlace(TypedDict):
    track: str
    position: float


class BeginSurveyArgs(TypedDict):
    queries: list[WireQuery | None]
    places: list[WirePlace | None]
    loadsMore: bool


class ContinueSurveyArgs(TypedDict):
    milliseconds: float


class SurveyAnswer(TypedDict):
    count: int
    elements: list[WireElement]
    place: NotRequired[WirePlace]
    isUnsure: bool
    hasPassed: bool
    inUnfinished: bool


class SurveyProgress(TypedDict):
    answers: list[SurveyAnswer | None]
    isDone: bool
    hasTracks: bool
    isGrowing: bool


# What a page reports without being asked


class SentRequest(TypedDict):
    action: int
    method: str
    url: str


class WirePhrase(TypedDict):
    text: str
    kind: LineKind
    holder: str
    floats: bool


class WirePageText(TypedDict):
    document: str
    url: str
    isTop: bool
    lines: list[WirePhrase]


class WireRecordedAction(TypedDict):
    """`targets` are the ways to name the element, best first. The kind decides what else is set."""

    kind: Literal[
        "click",
        "double",
        "drag",
        "emptied",
        "hover",
        "newline",
        "press",
        "select",
        "toggle",
        "type",
        "upload",
    ]
    handle: NotRequired[str]
    targets: NotRequired[list[WireTarget]]
    name: NotRequired[str]
    needsEffect: NotRequired[bool]
    button: NotRequired[int]
    modifiers: NotRequired[list[str]]
    to: NotRequired[list[WireTarget]]
    keys: NotRequired[str]
    option: NotRequired[str]
    on: NotRequired[bool]
    text: NotRequired[str]
    secret: NotRequired[bool]
    file: NotRequired[str]
    earlier: NotRequired[str | bool | None]
    inFilledForm: NotRequired[bool]
    cameWithPage: NotRequired[bool]


class PageReport(TypedDict, total=False):
    """One of these is set."""

    changed: bool
    inputResult: WireInputResult
    held: str
    sent: SentRequest
    unprompted: int
    pageText: WirePageText
    recorded: WireRecordedAction


# The timeline that rules are judged on


class TimelineArgs(TypedDict):
    queries: list[WireQuery]
    withTitle: bool


class TimelineAnswer(TypedDict):
    count: int
    element: NotRequired[WireElement]
    incompleteBecause: NotRequired[str]


class TimelineState(TypedDict):
    document: str
    isTop: bool
    url: str | None
    title: str | None
    loading: bool
    found: list[TimelineAnswer]


_REACTIONS = {reaction.value: reaction for reaction in Reaction}


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a frame's viewport lies in the top one."""

    left: float = 0.0
    top: float = 0.0
    scale: float = 1.0

    def of_child(self, frame: FramePosition) -> "Placement":
        corner = self.point([frame["left"], frame["top"]])
        return Placement(corner.x, corner.y, self.scale * frame["scale"])

    def point(self, local: Sequence[float]) -> Point:
        return Point(self.left + local[0] * self.scale, self.top + local[1] * self.scale)

    def box(self, local: Sequence[float]) -> Box:
        corner = self.point(local)
        return Box(corner.x, corner.y, local[2] * self.scale, local[3] * self.scale)


def encode_query(query: ElementQuery) -> WireQuery:
    return {
        "target": _encode_target(query.target),
        "use": query.use,
        "handle": query.handle,
        "attribute": query.attribute,
    }


def _encode_regex(source: str) -> WireRegex:
    regex = compile_regex(source)
    states = [WireState(test=test, following=following) for test, following in regex.states]
    return {"states": states, "ignoreCase": regex.ignore_case}


def _encode_target(target: Target) -> WireTarget:
    parts = {
        "names": target.names,
        "contains": target.contains,
        "matches": target.matches and _encode_regex(target.matches),
        "role": target.role and target.role.lower(),
        "inside": target.inside and _encode_target(target.inside),
        "near": target.near,
        "nth": target.nth,
        "testId": target.test_id,
        "css": target.css,
        "at": target.at and {"x": target.at.x, "y": target.at.y},
    }
    return cast(WireTarget, {key: value for key, value in parts.items() if value})


def decode_target(data: WireTarget) -> Target:
    return Target(
        names=tuple(data.get("names", ())),
        role=data.get("role"),
        inside=decode_target(data["inside"]) if "inside" in data else None,
        nth=data.get("nth"),
        test_id=data.get("testId"),
        css=data.get("css"),
        at=Point(**data["at"]) if "at" in data else None,
    )


def decode_element(data: WireElement, placement: Placement) -> Element:
    return Element(
        handle=data["handle"],
        role=data["role"],
        name=data["name"],
        box=placement.box(data["box"]),
        text=data["text"],
        value=data["value"],
        checked=data["checked"],
        chosen=tuple(data["chosen"]),
        widget=data["widget"],
        list_is_open=data["listIsOpen"],
        search_field=data.get("searchField"),
        place=data.get("place"),
        self_changing=data["selfChanging"],
        changed_by=data.get("changedBy"),
        input_type=data.get("inputType", ""),
        decimal_mark=data.get("decimalMark", "."),
        mixed=data["mixed"],
        enabled=data.get("enabled"),
        focused=data.get("focused"),
        attributes=tuple((name, value) for name, value in data.get("attributes", ())),
        segments=tuple(Segment(**each) for each in data.get("segments", ())),
        tags=tuple(data.get("tags", ())),
    )


def decode_controls(
    data: WireOverlay | OverlayContent, placement: Placement
) -> tuple[ClickPoint, ...]:
    return tuple(_decode_control(control, placement) for control in data["controls"])


def _decode_control(data: WireClickPoint, placement: Placement) -> ClickPoint:
    element = decode_element(data["element"], placement)
    return ClickPoint(element, placement.point(data["point"]), data.get("inItem", False))


def decode_overlay(data: WireOverlay, placement: Placement) -> Overlay:
    return Overlay(
        handle=data["handle"],
        kind=data["kind"],
        text=data["text"],
        box=placement.box(data["box"]),
        controls=decode_controls(data, placement),
        label=data["label"],
        opened_by_step=data["openedByStep"],
        used_by_step=data["usedByStep"],
        over_dialog=data["overDialog"],
        blank_spot=_decode_control(spot, placement) if (spot := data["blankSpot"]) else None,
    )


def decode_forms(documents: Sequence[WireForms]) -> FormReading:
    """The top document comes first. A key is made to tell the frames apart."""
    fields = (
        FormField(
            f"{at}/{it['key']}",
            it["value"],
            it["hasText"],
            it["shown"],
            it["invalid"],
            it["inForm"],
            it["handle"],
        )
        for at, document in enumerate(documents)
        for it in document["fields"]
    )
    texts = (
        ShownText(
            it["text"], it["place"], it["handle"], tuple(f"{at}/{k}" for k in it["fieldKeys"])
        )
        for at, document in enumerate(documents)
        for it in document["texts"]
    )
    complete = all(document["complete"] for document in documents)
    return FormReading(documents[0]["document"], tuple(fields), tuple(texts), complete)


def decode_reaction(words: str) -> Reaction:
    """The hooks share the page's world, so a page can send any words. Those count as a change."""
    return _REACTIONS.get(words, Reaction.PAGE_CHANGED)
