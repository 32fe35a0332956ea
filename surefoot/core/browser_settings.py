"""Where a run's browser seems to be, on what device, and how it reaches the network."""

from dataclasses import dataclass, field, fields
from datetime import datetime
from fnmatch import fnmatch

from surefoot.core.geometry import Size

BROWSERS = ("chromium", "firefox")
ACCEPT_CERTIFICATE = "To accept it, set `ignore_https_errors: true`"


@dataclass(frozen=True, slots=True)
class Device:
    name: str
    viewport: Size
    scale: float
    user_agent: str
    touch: bool
    mobile: bool


@dataclass(frozen=True, slots=True)
class Proxy:
    server: str
    user: str | None = None
    password: str | None = field(default=None, repr=False)
    bypass: tuple[str, ...] = ()

    def serves(self, host: str) -> bool:
        """In `bypass`, a leading dot stands for any subdomain."""
        return not any(fnmatch(host, "*" * it.startswith(".") + it.lower()) for it in self.bypass)


@dataclass(frozen=True, slots=True, kw_only=True)
class BrowserSettings:
    """Each field is a key of the format, and can be set only when a browser context is made."""

    browser: str | None = None
    device: Device | None = None
    locale: str | None = None
    timezone: str | None = None
    color_scheme: str | None = None
    clock: datetime | None = None
    permissions: tuple[str, ...] = ()
    geolocation: tuple[float, ...] = ()
    proxy: Proxy | None = None
    ignore_https_errors: bool = False

    def given(self) -> list[str]:
        return [it.name for it in fields(self) if getattr(self, it.name)]

    def described(self) -> dict[str, str]:
        """For the trace. It has no credentials."""
        short = {
            "device": self.device and self.device.name,
            "clock": self.clock and self.clock.isoformat(),
            "proxy": self.proxy and self.proxy.server,
            "permissions": ", ".join(self.permissions),
            "geolocation": ", ".join(map(str, self.geolocation)),
            "ignore_https_errors": "true",
        }
        return {key: str(short.get(key, getattr(self, key))) for key in self.given()}
