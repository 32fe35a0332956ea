"""The keys for place, device and network, which a scenario or its project can set."""

import re
from dataclasses import fields, replace
from datetime import UTC, datetime
from difflib import get_close_matches
from typing import Annotated, Any
from urllib.parse import unquote, urlsplit
from zoneinfo import ZoneInfo, available_timezones

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    PlainValidator,
    ValidationInfo,
    WithJsonSchema,
)

from surefoot.core.browser_settings import BROWSERS, BrowserSettings, Device, Proxy
from surefoot.scenarios.devices import devices
from surefoot.scenarios.models.base import FormatModel, also_written_as
from surefoot.scenarios.models.http import Headers
from surefoot.scenarios.models.values import (
    WORDS_SCHEMA,
    Fixed,
    Flag,
    Labels,
    bounded,
    fixed,
    keyword,
    listed,
    number,
    one_or_more,
    or_variable,
)
from surefoot.scenarios.nodes import FormatError

_PERMISSIONS = (
    *("accelerometer", "ambient-light-sensor", "background-sync", "camera", "clipboard-read"),
    *("clipboard-write", "geolocation", "gyroscope", "local-fonts", "local-network-access"),
    *("magnetometer", "microphone", "midi", "midi-sysex", "notifications", "payment-handler"),
    *("screen-wake-lock", "storage-access"),
)
_SCHEMES = ("light", "dark", "no-preference")
_LOCALE = r"^[A-Za-z]{2,3}(-[A-Za-z0-9]{1,8})*$"
_SET_BY_BROWSER = re.compile(
    r"host|content-length|connection|keep-alive|te|trailer|transfer-encoding|upgrade"
    r"|cookie2?|set-cookie|proxy-.*",
    re.IGNORECASE,
)


def _one_named(name: str, names: list[str], what: str) -> str:
    known = {each.lower(): each for each in names}
    if (plain := name.strip().lower()) in known:
        return known[plain]
    near = get_close_matches(plain[:80], known, n=1)
    raise FormatError(f"expected {what}." + "".join(f' Did you mean "{known[n]}"?' for n in near))


def _device(value: Any, info: ValidationInfo) -> Device:
    name, known = fixed(value, info), devices()
    return known[_one_named(name, list(known), "a device of Playwright's, such as Pixel 7")]


def _locale(name: str) -> str:
    if not re.fullmatch(_LOCALE, name):
        raise FormatError("expected a language tag, such as de-DE.")
    return name


def _timezone(name: str) -> str:
    known = sorted(available_timezones() - {"localtime", "Factory"})  # Windows may have none.
    return _one_named(name, known or [name], "a time zone, such as Asia/Tokyo")


def _clock(value: Any, info: ValidationInfo) -> datetime:
    written = value.isoformat() if isinstance(value, datetime) else fixed(value, info)
    try:
        time = datetime.fromisoformat(written.strip())
    except ValueError:
        raise FormatError("expected a time, such as 2031-03-14T09:00:00Z.") from None
    if time.tzinfo:
        return time
    zone = info.data.get("timezone")
    if zone and not available_timezones():
        raise FormatError("this machine knows no time zones, so add an offset, such as +09:00.")
    return time.replace(tzinfo=ZoneInfo(zone) if zone else UTC)


def _page_headers(headers: dict[str, str]) -> dict[str, str]:
    for name in filter(_SET_BY_BROWSER.fullmatch, headers):
        raise FormatError("only the browser can set this header.", name)
    return headers


def _proxy_url(url: str) -> str:
    try:
        parts = urlsplit(url if "://" in url else f"http://{url}")
        is_bare = parts.hostname and parts.port != 0 and parts.path in ("", "/")
        if is_bare and parts.scheme in ("http", "https", "socks5") and not re.search(r"\s", url):
            return f"{parts.scheme}://{parts.netloc}"
    except ValueError:
        pass
    raise FormatError("expected a proxy's address, such as http://proxy:3128 or socks5://...")


class ProxyModel(FormatModel):
    model_config = also_written_as(WORDS_SCHEMA)

    server: Annotated[Fixed, AfterValidator(_proxy_url)]
    user: Fixed | None = None
    password: Fixed | None = None
    bypass: Labels = Field((), description="Hosts that are reached directly.")

    @classmethod
    def expand(cls, data: Any) -> Any:
        return data if isinstance(data, dict) else {"server": data}

    def build(self) -> Proxy:
        parts = urlsplit(self.server)
        return Proxy(
            f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}",
            self.user or unquote(parts.username or "") or None,
            self.password or unquote(parts.password or "") or None,
            self.bypass,
        )


class GeolocationModel(FormatModel):
    latitude: Annotated[float, number(-90, 90, whole=False), bounded(-90, 90, "number")]
    longitude: Annotated[float, number(-180, 180, whole=False), bounded(-180, 180, "number")]


_WORDS = WithJsonSchema(WORDS_SCHEMA)
_Locale = Annotated[Fixed, AfterValidator(_locale), or_variable({"pattern": _LOCALE})]
_ColorScheme = Annotated[str, keyword(*_SCHEMES), or_variable({"enum": list(_SCHEMES)})]
_Permissions = Annotated[
    tuple[Annotated[str, keyword(*_PERMISSIONS)], ...],
    BeforeValidator(listed),
    one_or_more({"anyOf": [{"enum": list(_PERMISSIONS)}, {"type": "string", "pattern": r"\$\{"}]}),
]
KEYS = tuple(it.name for it in fields(BrowserSettings))


class BrowserSettingsModel(FormatModel):
    browser: Annotated[str, keyword(*BROWSERS), or_variable({"enum": list(BROWSERS)})] | None = None
    device: Annotated[Device, PlainValidator(_device), _WORDS] | None = Field(
        None, description="A name from Playwright's list: viewport, scale, touch and user agent."
    )
    locale: _Locale | None = Field(None, description="By default en-US.")
    timezone: Annotated[Fixed, AfterValidator(_timezone)] | None = None
    color_scheme: _ColorScheme | None = None
    clock: Annotated[datetime, PlainValidator(_clock), _WORDS] | None = Field(
        None, description="The page's time starts here, and runs."
    )
    permissions: _Permissions = Field((), description="What pages may use without asking.")
    geolocation: GeolocationModel | None = Field(None, description="It grants its permission too.")
    headers: Annotated[Headers, AfterValidator(_page_headers)] = Field(
        {}, description="Sent to the origin of url alone."
    )
    proxy: ProxyModel | None = Field(None, description="For pages, checks and setup.")
    ignore_https_errors: Flag = Field(False, description="For pages, checks and setup.")

    def browser_settings(self, defaults: BrowserSettings) -> BrowserSettings:
        given = {key: getattr(self, key) for key in self.given(*KEYS)}
        if self.proxy:
            given["proxy"] = self.proxy.build()
        if place := self.geolocation:
            given["geolocation"] = (place.latitude, place.longitude)
        return replace(defaults, **given)
