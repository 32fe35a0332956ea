"""The connection to AT-SPI, Linux's accessibility bus."""

import asyncio
import os
import time
from collections.abc import Coroutine, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

from dbus_fast import Message, MessageType
from dbus_fast.aio import MessageBus

from surefoot.core.clock import Deadline
from surefoot.core.errors import SurfaceError
from surefoot.tools.pixels.rect import Rect

_PREFIX = "org.a11y.atspi."
_EVENTS = (
    *("object:state-changed", "object:children-changed", "object:property-change"),
    *("object:text-changed", "object:selection-changed", "object:active-descendant-changed"),
    "window:",
)
_IN_FLIGHT = 48
"""More calls at once overfill the socket."""
_SILENCE = 2.0
"""Past its deadline, a reading goes on only while answers come at least this often."""
_OVERTIME = 12.0
_CONNECT_SECONDS = 10.0
_MOST_NAMES = 5000

_T = TypeVar("_T")


class Address(NamedTuple):
    """An accessible object."""

    program: str
    path: str


def address_in(answer: Sequence[str] | None) -> Address | None:
    """None if the answer names no object."""
    return Address(*answer) if answer and not answer[1].endswith("/null") else None


@dataclass(slots=True)
class Notices:
    """What events have said."""

    named: set[Address] = field(default_factory=set)
    """The objects that they came from."""
    shown: set[Address] = field(default_factory=set)
    """Those that came to show."""
    focused: Address | None = None
    has_new_parts: bool = False


_DAEMON = Address("org.freedesktop.DBus", "/org/freedesktop/DBus")
DESKTOP = Address("org.a11y.atspi.Registry", "/org/a11y/atspi/accessible/root")


class AtspiBus:
    def __init__(self, connection: MessageBus) -> None:
        self.events = 0
        self._notices = Notices()
        self._names: dict[tuple[Address, str], object] = {}
        self._connection = connection
        self._room = asyncio.Semaphore(_IN_FLIGHT)
        self._woken = asyncio.Event()
        self._answered_at = 0.0
        connection.add_message_handler(self._note)

    @classmethod
    async def connect(cls, address: str) -> "AtspiBus | None":
        """None if nothing answers there. Programs send events only once someone has asked."""
        if (connection := await _connect(address)) is None:
            return None
        bus = cls(connection)
        registry = DESKTOP._replace(path="/org/a11y/atspi/registry")
        with suppress(TimeoutError, SurfaceError):
            async with asyncio.timeout(_CONNECT_SECONDS):
                for kind in ("Object", "Window"):
                    rule = f"type='signal',interface='{_PREFIX}Event.{kind}'"
                    await bus.call(_DAEMON, "org.freedesktop.DBus.AddMatch", "s", rule)
                for event in _EVENTS:
                    await bus.call(registry, "Registry.RegisterEvent", "sass", event, [], "")
                return bus
        bus.close()
        return None

    def close(self) -> None:
        self._connection.disconnect()

    def take_notices(self) -> Notices:
        """Since the last call."""
        notices, self._notices = self._notices, Notices()
        return notices

    async def wait_for_event(self, seconds: float) -> None:
        self._woken.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(self._woken.wait(), seconds)

    async def call(self, to: Address, method: str, signature: str = "", *arguments: Any) -> Any:
        """None if the object has gone, or lacks the method. Several results come as a list."""
        interface, _, member = method.rpartition(".")
        interface = interface if "." in interface else _PREFIX + interface
        async with self._room:
            try:
                reply = await self._connection.call(
                    Message(*to, interface, member, signature=signature, body=list(arguments))
                )
            except (OSError, EOFError):
                raise SurfaceError("the accessibility bus has gone") from None
            except (TypeError, ValueError):  # The program gave an address that is none.
                return None
        self._answered_at = time.monotonic()
        if reply.message_type is not MessageType.METHOD_RETURN or not reply.body:
            return None
        return reply.body[0] if len(reply.body) == 1 else reply.body

    async def get(self, of: Address, name: str) -> Any:
        interface, _, member = name.partition(".")
        method = "org.freedesktop.DBus.Properties.Get"
        variant = await self.call(of, method, "ss", _PREFIX + interface, member)
        return getattr(variant, "value", None)

    async def rect_of(self, at: Address) -> Rect:
        x, y, width, height = await self.call(at, "Component.GetExtents", "u", 0) or (0, 0, 0, 0)
        return Rect.sized(x, y, max(width, 0), max(height, 0))

    async def bounded(self, reading: Coroutine[Any, Any, _T], deadline: Deadline) -> _T:
        """A frozen program never answers."""
        task, self._answered_at = asyncio.create_task(reading), time.monotonic()
        give_up = time.monotonic() + deadline.remaining + _OVERTIME
        try:
            while not (await asyncio.wait([task], timeout=0.1))[0]:
                now = time.monotonic()
                if now > give_up or (deadline.expired and now - self._answered_at > _SILENCE):
                    raise SurfaceError("the program stopped answering")
            return task.result()
        finally:
            task.cancel()

    def _note(self, message: Message) -> None:
        if message.message_type is not MessageType.SIGNAL:
            return
        notices, source = self._notices, Address(message.sender or "", message.path or "")
        match message.member, *message.body[:4]:
            case "PropertyChange", "accessible-name" | "accessible-description" as key, _, _, value:
                # Some programs name an object again whenever it is read.
                if self._names.get((source, key)) == value:
                    return
                self._names = self._names if len(self._names) < _MOST_NAMES else {}
                self._names[source, key] = value
            case "StateChanged", "showing", 1, *_:
                notices.shown.add(source)
            case "StateChanged", "focused", 1, *_:
                notices.focused = source
            case "ChildrenChanged", *_:
                notices.has_new_parts = True
        notices.named.add(source)
        self.events += 1
        self._woken.set()


async def launch_bus(session: str) -> str | None:
    """Have a private session bus start its accessibility bus. None if that is not installed."""
    if (connection := await _connect(session)) is None:
        return None
    bus, launcher = AtspiBus(connection), Address("org.a11y.Bus", "/org/a11y/bus")
    try:
        async with asyncio.timeout(_CONNECT_SECONDS):
            address: str | None = await bus.call(launcher, "org.a11y.Bus.GetAddress")
            # Its socket is now in the run's folder. Other services must agree with the program.
            if own := os.environ.get("XDG_RUNTIME_DIR"):
                update = "org.freedesktop.DBus.UpdateActivationEnvironment"
                await bus.call(_DAEMON, update, "a{ss}", {"XDG_RUNTIME_DIR": own})
            return address
    except (TimeoutError, SurfaceError):
        return None
    finally:
        bus.close()


async def _connect(address: str) -> MessageBus | None:
    """Only to a local socket, since a remote display could name any host."""
    if not address.startswith("unix:") or ";" in address:
        return None
    try:
        return await asyncio.wait_for(MessageBus(address).connect(), _CONNECT_SECONDS)
    except Exception:  # dbus-fast promises no narrower class.
        return None
