"""The scenario format as types, for the arguments of the Python API."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from os import PathLike
from typing import Any, Literal, NotRequired, Required, TypeAlias

from typing_extensions import TypedDict

from surefoot.core.checks import Check

Duration: TypeAlias = float | str
"""Seconds, or text such as `500ms`."""
FilePath: TypeAlias = str | PathLike[str]
Texts: TypeAlias = str | Sequence[str]
Argv: TypeAlias = Sequence[FilePath]


class NamePatternKeys(TypedDict, total=False):
    contains: str
    matches: str


class TargetKeys(TypedDict, total=False):
    name: Texts | NamePatternKeys
    role: str
    inside: "TargetSpec"
    near: str
    nth: int
    test_id: str
    css: str
    at: Sequence[float]
    image: FilePath


TargetSpec: TypeAlias = str | TargetKeys

ValueKeys = TypedDict("ValueKeys", {"of": TargetSpec, "is": str})
CountKeys = TypedDict("CountKeys", {"of": TargetSpec, "is": int})
_Negation = TypedDict("_Negation", {"not": "ConditionSpec"}, total=False)


_PatternKeys = TypedDict("_PatternKeys", {"is": str, "contains": str, "matches": str}, total=False)


class TextKeys(_PatternKeys):
    of: TargetSpec


class AttributeKeys(TextKeys):
    name: str


class ResponseKeys(TypedDict):
    to: str
    status: int | str


class LooksLikeKeys(TypedDict):
    baseline: FilePath
    mask: NotRequired[TargetSpec | Sequence[TargetSpec]]


class ConditionSpec(_Negation, total=False):
    visible: TargetSpec
    gone: TargetSpec
    url: str
    title: str
    checked: TargetSpec
    unchecked: TargetSpec
    value: ValueKeys
    enabled: TargetSpec
    disabled: TargetSpec
    focused: TargetSpec
    text: TextKeys
    attribute: AttributeKeys
    count: CountKeys
    response: ResponseKeys
    exception: str
    request: str
    download: str
    looks_like: FilePath | LooksLikeKeys
    any: "Sequence[ConditionSpec]"
    all: "Sequence[ConditionSpec]"


class TypeKeys(TypedDict):
    into: NotRequired[TargetSpec]
    text: str


class UploadKeys(TypedDict):
    into: TargetSpec
    file: FilePath


SelectKeys = TypedDict("SelectKeys", {"from": TargetSpec, "option": str})
DragKeys = TypedDict("DragKeys", {"from": TargetSpec, "to": TargetSpec})
ReadKeys = TypedDict("ReadKeys", {"from": TargetSpec, "as": str})
ToolKeys = TypedDict("ToolKeys", {"name": str, "with": NotRequired[Mapping[str, Any]]})


_If = TypedDict("_If", {"if": ConditionSpec}, total=False)


class _StepOptions(_If, total=False):
    expect: ConditionSpec | Literal["anything"]
    within: Duration
    id: str
    repeatable: bool
    dialog: Literal["accept", "dismiss"]
    holding: str


class StepOptions(_StepOptions, closed=True):
    """Closed, so that a type checker knows that it holds no action."""


class StepSpec(_StepOptions, total=False):
    goto: FilePath
    go: Literal["back", "forward", "reload"]
    tab: str
    user: str
    click: TargetSpec
    double_click: TargetSpec
    triple_click: TargetSpec
    right_click: TargetSpec
    middle_click: TargetSpec
    hover: TargetSpec
    type: TypeKeys
    turn_on: TargetSpec
    turn_off: TargetSpec
    select: SelectKeys
    press: str
    upload: UploadKeys
    drag: DragKeys
    scroll: TargetSpec
    screenshot: str
    read: ReadKeys
    wait: ConditionSpec
    pause: Duration
    do: str
    tool: ToolKeys
    use: FilePath
    vars: Mapping[str, str]
    steps: "Sequence[StepSpec]"


CheckFunction: TypeAlias = Callable[[], bool | Awaitable[bool]]


class CheckKeys(TypedDict, total=False):
    http: str
    sql: str
    file: FilePath
    download: str
    command: Argv
    reload: ConditionSpec
    page: ConditionSpec
    function: CheckFunction
    check: Check[Any]
    headers: Mapping[str, str]
    status: int
    database: str
    params: Mapping[str, Any]
    rows: Sequence[Sequence[Any]]
    url: FilePath
    json: Any
    contains: Texts
    nothing_else: bool
    ignore: Texts
    within: Duration
    must_change: bool


CheckSpec: TypeAlias = CheckKeys | CheckFunction | Check[Any]


class RuleSpec(TypedDict, total=False):
    never: ConditionSpec
    always: ConditionSpec
    eventually: ConditionSpec
    after: str
    within: Duration


class AuthKeys(TypedDict):
    user: str
    password: str


class ServeKeys(TypedDict, total=False):
    command: Required[Argv]
    port: int
    within: Duration
    reuse: bool


class ReplyPartKeys(TypedDict, total=False):
    json: str
    header: str
    cookie: str


class RequestKeys(TypedDict, total=False):
    request: Required[str]
    headers: Mapping[str, str]
    json: Any
    form: Mapping[str, Texts]
    body: str
    status: int | Sequence[int]
    read: Mapping[str, str | ReplyPartKeys]
    within: Duration


class MockKeys(TypedDict, total=False):
    request: Required[str]
    status: int
    json: Any
    body: str
    headers: Mapping[str, str]
    abort: bool
    delay: Duration
    times: int
    keep_on_reload: bool


class ProxyKeys(TypedDict, total=False):
    server: Required[str]
    user: str
    password: str
    bypass: Texts


class GeolocationKeys(TypedDict):
    latitude: float
    longitude: float


class UserKeys(TypedDict, total=False):
    sign_in_from: FilePath


class ScenarioSpec(TypedDict, total=False):
    format: int
    name: str
    url: FilePath
    app: Argv
    display: str
    vars: Mapping[str, str]
    secrets: Texts
    viewport: str
    scale: float
    auth: AuthKeys
    popups: Texts
    ignore_requests: Texts
    allowed_origins: Texts
    tags: Texts
    within: Duration
    serve: Argv | ServeKeys
    each_row: FilePath
    sign_in_from: FilePath
    users: Mapping[str, UserKeys]
    save_sign_in: FilePath
    safe_to_rerun: bool
    browser: Literal["chromium", "firefox"]
    device: str
    locale: str
    timezone: str
    color_scheme: Literal["light", "dark", "no-preference"]
    clock: str
    permissions: Texts
    geolocation: GeolocationKeys
    headers: Mapping[str, str]
    proxy: str | ProxyKeys
    ignore_https_errors: bool
    mocks: Sequence[MockKeys]
    setup: Sequence[Argv | RequestKeys]
    teardown: Sequence[Argv | RequestKeys]
    steps: Sequence[StepSpec]
    verify: Required[Sequence[CheckSpec]]
    rules: Sequence[RuleSpec]
