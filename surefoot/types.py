"""The values in the signatures of the public protocols."""

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.geometry import Box, Point, Size
from surefoot.core.inputs import (
    AttachFile,
    ChooseOption,
    Delivery,
    EnterText,
    Input,
    InputResult,
    KeyPress,
    Navigate,
    PointerClick,
    PointerDrag,
    PointerMove,
    Raw,
)
from surefoot.core.matching import observe
from surefoot.core.observation import (
    Actionability,
    Capabilities,
    ClickPoint,
    Effects,
    Element,
    ListedElement,
    Matches,
    Observation,
    Overlay,
    Query,
    Reaction,
    ScreenImage,
    Write,
)
from surefoot.core.targets import ElementQuery, Purpose, Target

__all__ = [
    "Actionability",
    "AttachFile",
    "Box",
    "Capabilities",
    "ChooseOption",
    "ClickPoint",
    "Deadline",
    "Delivery",
    "Effects",
    "Element",
    "ElementQuery",
    "EnterText",
    "Input",
    "InputResult",
    "KeyPress",
    "ListedElement",
    "Matches",
    "Navigate",
    "Observation",
    "Overlay",
    "Point",
    "PointerClick",
    "PointerDrag",
    "PointerMove",
    "Purpose",
    "Query",
    "Raw",
    "Reaction",
    "ScreenImage",
    "Size",
    "SurfaceError",
    "Target",
    "Write",
    "observe",
]
