"""Our types to and from the JSON that the page scripts speak."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from surefoot.core.geometry import Box, Point
from surefoot.core.observation import ClickPoint, Element, Overlay, Reaction
from surefoot.core.targets import ElementQuery, Target

Wire: TypeAlias = dict[str, Any]

_REACTIONS = {reaction.value: reaction for reaction in Reaction}


@dataclass(frozen=True, slots=True)
class Placement:
    """Where a frame's viewport lies in the top one."""

    left: float = 0.0
    top: float = 0.0
    scale: float = 1.0

    def of_child(self, frame: Wire) -> "Placement":
        corner = self.point([frame["left"], frame["top"]])
        return Placement(corner.x, corner.y, self.scale * frame["scale"])

    def point(self, local: list[float]) -> Point:
        return Point(self.left + local[0] * self.scale, self.top + local[1] * self.scale)

    def box(self, local: list[float]) -> Box:
        corner = self.point(local)
        return Box(corner.x, corner.y, local[2] * self.scale, local[3] * self.scale)


def encode_probe(probe: ElementQuery) -> Wire:
    return {"target": _encode_target(probe.target), "use": probe.use.value, "handle": probe.handle}


def _encode_target(target: Target) -> Wire:
    parts = {
        "names": target.names,
        "role": target.role and target.role.lower(),
        "inside": target.inside and _encode_target(target.inside),
        "near": target.near,
        "nth": target.nth,
        "testId": target.test_id,
        "css": target.css,
        "at": target.at and {"x": target.at.x, "y": target.at.y},
    }
    return {key: value for key, value in parts.items() if value}


def decode_element(data: Wire, placement: Placement) -> Element:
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
        place=data.get("place"),
        self_changing=data["selfChanging"],
        changed_by=data.get("changedBy"),
        input_type=data.get("inputType", ""),
        decimal_mark=data.get("decimalMark", "."),
        mixed=data["mixed"],
    )


def decode_controls(data: Wire, placement: Placement) -> tuple[ClickPoint, ...]:
    return tuple(_decode_control(control, placement) for control in data["controls"])


def _decode_control(data: Wire, placement: Placement) -> ClickPoint:
    element = decode_element(data["element"], placement)
    return ClickPoint(element, placement.point(data["point"]), data.get("inItem", False))


def decode_cover(data: Wire, placement: Placement) -> Overlay:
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
        blank_spot=data["blankSpot"] and _decode_control(data["blankSpot"], placement),
    )


def decode_reaction(words: str) -> Reaction:
    """The hooks share the page's world, so a page can send any words. Those count as a change."""
    return _REACTIONS.get(words, Reaction.PAGE_CHANGED)
