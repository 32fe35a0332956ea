"""The values in the signatures of the public protocols."""

from surefoot.core.actions import Step
from surefoot.core.checks import StateReader
from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.core.evidence import (
    CheckOutcome,
    CommandOutput,
    FileContent,
    HttpReply,
    Rows,
    Unreadable,
)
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
from surefoot.core.messages import (
    Message,
    MessageImage,
    ModelResponse,
    ToolCall,
    ToolResult,
    ToolSpec,
)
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
from surefoot.core.snapshot import Snapshot, SnapshotItem
from surefoot.core.specs import StepSpec, TargetSpec
from surefoot.core.targets import ElementQuery, Purpose, Target

__all__ = [
    "Actionability",
    "AttachFile",
    "Box",
    "Capabilities",
    "CheckOutcome",
    "ChooseOption",
    "ClickPoint",
    "CommandOutput",
    "Deadline",
    "Delivery",
    "Effects",
    "Element",
    "ElementQuery",
    "EnterText",
    "FileContent",
    "HttpReply",
    "Input",
    "InputResult",
    "KeyPress",
    "ListedElement",
    "Matches",
    "Message",
    "MessageImage",
    "ModelResponse",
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
    "Rows",
    "ScreenImage",
    "Size",
    "Snapshot",
    "SnapshotItem",
    "StateReader",
    "Step",
    "StepSpec",
    "SurfaceError",
    "Target",
    "TargetSpec",
    "ToolCall",
    "ToolResult",
    "ToolSpec",
    "Unreadable",
    "Write",
    "observe",
]
