"""Values that name a page or a file. Each is made absolute once, here."""

import os
import re
import uuid
from pathlib import Path
from typing import Annotated, Any
from urllib.parse import urljoin, urlsplit

from pydantic import BeforeValidator, PlainValidator, ValidationInfo, WithJsonSchema

from surefoot.core.urls import origin_of
from surefoot.core.variables import Placeholder, Template, edit_start, join_parts, parts_of
from surefoot.scenarios.models.base import Context, context_of
from surefoot.scenarios.models.values import WORDS_SCHEMA, fixed, listed, one_or_more, words
from surefoot.scenarios.nodes import FormatError

_SCHEME = re.compile(r"([a-zA-Z][a-zA-Z0-9+.-]+):")
_LOCAL_SERVER = re.compile(r"(?:localhost|127\.0\.0\.1|\[::1\])(?::\d+)?(?:[/?#]|$)")
PNG_SCHEMA = {"type": "string", "pattern": r"\.[pP][nN][gG]$|\$\{"}
_WEB = ("http", "https")
_NO_HOST = "this URL has no valid host and port."


def _is_web(url: str | None) -> bool:
    return (url or "").lower().startswith(("http://", "https://"))


def _address(value: Any, info: ValidationInfo, schemes: tuple[str, ...]) -> str:
    context, written = context_of(info), words(value, info)
    if not _start_of(written).strip():
        if "file" in schemes:
            context.need("files")  # A page could make the variable a file's URL.
        return edit_start(written, str.lstrip)
    is_late = isinstance(written, Template)
    written = edit_start(written, str.lstrip) if is_late else written.strip()
    if _LOCAL_SERVER.match(_start_of(written)):
        written = edit_start(written, lambda start: f"http://{start}")
    found = _SCHEME.match(written)
    if not found:
        return _relative(
            written, context, files="file" in schemes and "files" in context.permissions
        )
    scheme = found[1].lower()
    if scheme not in schemes:
        raise FormatError("a URL here starts with http:// or https://.")
    if scheme == "file":
        context.need("files")
    return _checked(written) if scheme in _WEB and not is_late else written


def _start_of(text: str) -> str:
    """What comes before the first late variable."""
    first = parts_of(text)[0]
    return first if isinstance(first, str) else ""


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.hostname and parts.port != 0 and not re.search(r"\s", parts.netloc):
            return url
    except ValueError:
        pass
    raise FormatError(_NO_HOST)


def _relative(written: str, context: Context, *, files: bool) -> str:
    """A file beside the scenario, or else a page relative to the scenario's `url`."""
    name = re.split("[?#]", _start_of(written))[0]
    path = in_folder(name, context) if files else context.folder
    as_file = edit_start(written, lambda start: path.as_uri() + start.removeprefix(name))
    base, on_site = context.url or "", _is_web(context.url)
    if files and name and os.path.isfile(path) and not (on_site and name.startswith("/")):  # noqa: PTH113 - never raises
        return as_file
    if _start_of(base) and (on_site or (files and not name)):
        return _join_urls(base, written)
    may_come_later = context.files_come_later or isinstance(written, Template)
    if files and may_come_later and not name.startswith("/"):
        return as_file
    what = f"and there is no file {path}" if files else "and the scenario has no web url to add"
    raise FormatError(f"this does not start with http:// or https://, {what}.")


def _join_urls(base: str, relative: str) -> str:
    """As `urljoin`, during which a plain word stands in for each late variable."""
    mark, placeholders = uuid.uuid4().hex, list[Placeholder]()

    def plain(part: str | Placeholder) -> str:
        if isinstance(part, str):
            return part
        placeholders.append(part)
        return f"{mark}{len(placeholders) - 1}{mark}"

    base, relative = ("".join(map(plain, parts_of(url))) for url in (base, relative))
    try:
        pieces = enumerate(urljoin(base, relative).split(mark))
    except ValueError:
        raise FormatError(_NO_HOST) from None
    return join_parts(placeholders[int(piece)] if at % 2 else piece for at, piece in pieces)


def in_folder(name: str, context: Context) -> Path:
    context.need("files")
    return Path(os.path.normpath(context.folder / os.path.expanduser(name)))  # noqa: PTH111 - never raises


def _page_url(value: Any, info: ValidationInfo) -> str:
    return _address(value, info, (*_WEB, "file", "about", "data"))


def web_address(value: Any, info: ValidationInfo) -> str:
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
    if isinstance(name, Template):
        if not isinstance(name.parts[0], str):
            return Template((f"{context.folder}{os.sep}", *name.parts))
        return edit_start(name, lambda start: str(in_folder(f"{start}_", context))[:-1])
    later = context.files_come_later
    return str(in_folder(name, context) if later else stored_file(name, context))


_SCHEMA = WithJsonSchema(WORDS_SCHEMA)
PageUrl = Annotated[str, PlainValidator(_page_url), _SCHEMA]
WebUrl = Annotated[str, PlainValidator(web_address), _SCHEMA]
StoredFile = Annotated[Path, PlainValidator(_fixed_file), _SCHEMA]
OriginList = Annotated[
    tuple[Annotated[str, PlainValidator(_origin)], ...],
    BeforeValidator(listed),
    one_or_more({"type": "string", "pattern": r"^https?://[^/?#@*]+/?$|\$\{"}),
]
AnyFile = Annotated[Path, PlainValidator(_any_file), _SCHEMA]
LocalName = Annotated[str, PlainValidator(_local_name), _SCHEMA]
BaselineFile = Annotated[Path, PlainValidator(_baseline), WithJsonSchema(PNG_SCHEMA)]
FileToSend = Annotated[str, PlainValidator(_file_to_send), _SCHEMA]
