"""AT-SPI's numbers for roles and states, in the tree's words."""

from enum import IntEnum

from surefoot.tools.accessibility.nodes import State

_NUMBERS = {
    "alertdialog": (2,),
    "button": (43, 62, 129),
    "cell": (56,),
    "checkbox": (7,),
    "columnheader": (10, 57),
    "combobox": (11,),
    "dialog": (9, 16, 19, 22),
    "heading": (83,),
    "img": (3, 4, 26, 27),
    "link": (88,),
    "listbox": (31, 98),
    "menu": (33, 41),
    "menubar": (34,),
    "menuitem": (35,),
    "menuitemcheckbox": (8,),
    "menuitemradio": (45,),
    "option": (32,),
    "progressbar": (42, 103),
    "radio": (44,),
    "row": (90,),
    "rowheader": (47, 58),
    "scrollbar": (48,),
    "separator": (50,),
    "slider": (15, 51),
    "spinbutton": (52,),
    "status": (54,),
    "switch": (130,),
    "tab": (37,),
    "table": (55, 66),
    "tablist": (38,),
    "text": (1, 29, 73, 81, 116),
    "textbox": (40, 60, 61, 77, 79),
    "toolbar": (63,),
    "tooltip": (64,),
    "tree": (65,),
    "treeitem": (91,),
}
ROLES = {number: role for role, numbers in _NUMBERS.items() for number in numbers}
_IMPLIED: dict[int, State] = {40: "password", 49: "scrolls", 62: "checkable"}
LABELLED_BY = 2


class Bit(IntEnum):
    ACTIVE = 1
    CHECKED = 4
    EDITABLE = 7
    ENABLED = 8
    EXPANDABLE = 9
    EXPANDED = 10
    FOCUSED = 12
    MODAL = 16
    MULTI_LINE = 17
    PRESSED = 20
    SELECTED = 23
    SENSITIVE = 24
    SHOWING = 25
    MANAGES_DESCENDANTS = 31
    INDETERMINATE = 32
    CHECKABLE = 41
    READ_ONLY = 43

    def of(self, bits: int) -> bool:
        return bool(bits >> self & 1)


def states_of(role: int, bits: int) -> frozenset[State]:
    has: dict[State, bool] = {
        "active": Bit.ACTIVE.of(bits),
        "checkable": Bit.CHECKABLE.of(bits),
        "checked": Bit.CHECKED.of(bits),
        "collapsed": Bit.EXPANDABLE.of(bits) and not Bit.EXPANDED.of(bits),
        "disabled": not (Bit.ENABLED.of(bits) or Bit.SENSITIVE.of(bits)),
        "editable": Bit.EDITABLE.of(bits) and not Bit.READ_ONLY.of(bits),
        "expanded": Bit.EXPANDED.of(bits),
        "focused": Bit.FOCUSED.of(bits),
        "mixed": Bit.INDETERMINATE.of(bits),
        "modal": Bit.MODAL.of(bits),
        "multiline": Bit.MULTI_LINE.of(bits),
        "selected": Bit.SELECTED.of(bits),
    }
    implied = [_IMPLIED[role]] if role in _IMPLIED else []
    return frozenset([*filter(has.__getitem__, has), *implied])
