"""Values that name a page or a file. Each is made absolute once, here."""

import os
import re
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urljoin, urlsplit

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from surefoot.core.urls import origin_of
from surefoot.core.variables import LateText, edit_start, parts_of
from surefoot.scenarios.models.base import Context, context_of
from surefoot.scenarios.models.values import WORDS_SCHEMA, fixed, listed, one_or_more, words
from surefoot.scenarios.nodes import FormatError

_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]+):")
_LOCAL_SERVER = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:[/?#]|$)")
PNG_SCHEMA = {"type": "string", "pattern": r"\.[pP][nN][gG]$|\$\{"}
_WEB = ("http", "https")


def is_web(url: str | None) -> bool:
    return (url or "").lower().startswith(("http://", "https://"))


def _address(value: Any, info: ValidationInfo, schemes: tuple[str, ...]) -> str:
    context, written = context_of(info), words(value, info)
    whole = not isinstance(written, LateText)
    local = "file" in schemes and "files" in context.leave
    if not isinstance(parts_of(written)[0], str) and "file" in schemes:
        context.need("files")  # A page could make the variable a file's URL.

    def resolve(start: str) -> str:
        start = start.strip() if whole else start.lstrip()
        if _LOCAL_SERVER.match(start):
            start = f"http://{start}"
        if scheme := _SCHEME.match(start):
            if scheme[1].lower() not in schemes:
                raise FormatError("a URL here starts with http:// or https://.")
            if scheme[1].lower() == "file":
                context.need("files")
            return _checked(start) if whole and scheme[1].lower() in _WEB else start
        return _relative(start, context, whole=whole, files=local)

    return edit_start(written, resolve)


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0 and not re.search(r"\s", parts.netloc):
            return url
    except ValueError:
        pass
    raise FormatError("this URL has no valid host and port.")


def _relative(start: str, context: Context, *, whole: bool, files: bool) -> str:
    """A file beside the scenario, or else a page relative to the scenario's `url`."""
    name, rest = re.fullmatch(r"([^?#]*)(.*)", start, re.DOTALL).groups()  # type: ignore[union-attr]
    path = in_folder(name, context) if files else context.folder
    on_site = is_web(context.url)
    if files and name and os.path.isfile(path) and not (on_site and name.startswith("/")):  # noqa: PTH113 - never raises
        return path.as_uri() + rest
    base = parts_of(context.url or "")[0]
    if isinstance(base, str) and base and (on_site or (files and not name)):
        # The mark keeps a trailing "?" or "#", before a late variable, from being dropped.
        return urljoin(base, start) if whole else urljoin(base, f"{start}_")[:-1]
    if files and (context.files_come_later or not whole) and not name.startswith("/"):
        return path.as_uri() + rest
    what = f"and there is no file {path}" if files else "and the scenario has no web url to add"
    raise FormatError(f"this does not start with http:// or https://, {what}.")


def in_folder(name: str, context: Context) -> Path:
    context.need("files")
    return Path(os.path.normpath(context.folder / os.path.expanduser(name)))  # noqa: PTH111 - never raises


def _page_url(value: Any, info: ValidationInfo) -> str:
    return _address(value, info, (*_WEB, "file", "about", "data"))


def _web_url(value: Any, info: ValidationInfo) -> str:
    return _address(value, info, _WEB)


def _origin(value: Any, info: ValidationInfo) -> str:
    written = fixed(value, info).strip()
    if not re.fullmatch(r"https?://[^/?#@*]+/?", written, re.IGNORECASE):
        raise FormatError("expected an origin, such as https://sso.example.com, with no path or *.")
    return origin_of(_checked(written))


def stored_file(name: str, context: Context) -> Path:
    path = in_folder(name, context)
    if not os.path.isfile(path):  # noqa: PTH113 - never raises
        raise FormatError(f"there is no file {path}.")
    return path


def _fixed_file(value: Any, info: ValidationInfo) -> Path:
    return stored_file(fixed(value, info), context_of(info))


def _any_file(value: Any, info: ValidationInfo) -> Path:
    return in_folder(fixed(value, info), context_of(info))


def _local_name(value: Any, info: ValidationInfo) -> str:
    context_of(info).need("files")
    return words(value, info)


def _baseline(value: Any, info: ValidationInfo) -> Path:
    path = _any_file(value, info)
    if path.suffix.lower() != ".png":
        raise FormatError("a baseline's name ends in .png.")
    return path


def _file_to_send(value: Any, info: ValidationInfo) -> str:
    context, name = context_of(info), _local_name(value, info)
    if isinstance(name, LateText):
        if not isinstance(name.parts[0], str):
            return LateText((f"{context.folder}{os.sep}", *name.parts))
        return edit_start(name, lambda start: str(in_folder(f"{start}_", context))[:-1])
    later = context.files_come_later
    return str(in_folder(name, context) if later else stored_file(name, context))


_SCHEMA = WithJsonSchema(WORDS_SCHEMA)
PageUrl = Annotated[str, PlainValidator(_page_url), _SCHEMA]
WebUrl = Annotated[str, PlainValidator(_web_url), _SCHEMA]
StoredFile = Annotated[Path, PlainValidator(_fixed_file), _SCHEMA]
Origins = Annotated[
    tuple[Annotated[str, PlainValidator(_origin)], ...],
    BeforeValidator(listed),
    one_or_more({"type": "string", "pattern": r"^https?://[^/?#@*]+/?$|\$\{"}),
]
AnyFile = Annotated[Path, PlainValidator(_any_file), _SCHEMA]
LocalName = Annotated[str, PlainValidator(_local_name), _SCHEMA]
Baseline = Annotated[Path, PlainValidator(_baseline), WithJsonSchema(PNG_SCHEMA)]
FileToSend = Annotated[str, PlainValidator(_file_to_send), _SCHEMA]
