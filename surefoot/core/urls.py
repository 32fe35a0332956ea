"""Comparing URLs."""

import ipaddress
import re
from collections.abc import Iterable
from urllib.parse import unquote, urlsplit

_DEFAULT_PORTS = {"http": 80, "https": 443}


def origin_of(url: str) -> str:
    """Scheme, host and port, spelled one way."""
    parts = urlsplit(url)
    host = parts.hostname or ""
    port = "" if parts.port in (None, _DEFAULT_PORTS.get(parts.scheme)) else f":{parts.port}"
    return f"{parts.scheme}://{f'[{host}]' if ':' in host else host}{port}"


def url_fits(pattern: str, url: str) -> bool:
    """Whether the URL, or its path, is the pattern. `*` stands for any text.

    The query counts only if the pattern has one. A slash at either end does not count.
    """
    parts = urlsplit(url)
    query = f"?{parts.query}" if "?" in pattern else ""
    path = parts.path + query
    first, *rest = map(re.escape, unquote(pattern).rstrip("/").split("*"))
    # Each part but the last keeps its first place, so that many stars cannot make it backtrack.
    wanted = first + "".join(f"(?>.*?{part})" for part in rest[:-1])
    wanted += f".*{rest[-1]}" if rest else ""
    forms = (path, parts.netloc + path, f"{parts.scheme}://{parts.netloc}{path}")
    return any(re.fullmatch(f"/?{wanted}/?", unquote(form), re.DOTALL) for form in forms)


def hide_password(url: str) -> str:
    # A database password may hold a slash, where a web URL's path may hold an @.
    within = "[^/]" if url.lower().startswith("http") else "."
    url = re.sub(rf"(://[^:/@]*):{within}*@", r"\1:***@", url)
    return re.sub(r"(?i)((?:password|passwd|pwd)(?:=|%3D))[^&;]*", r"\1***", url)


def is_loopback(host: str) -> bool:
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return f".{host}".endswith(".localhost")
    return address.is_loopback or address.is_unspecified


def local_port(url: str) -> int | None:
    """The port of a web URL on this machine."""
    try:
        parts = urlsplit(url)
        local = parts.scheme in _DEFAULT_PORTS and is_loopback(parts.hostname or "")
        return parts.port or _DEFAULT_PORTS[parts.scheme] if local else None
    except ValueError:
        return None


def is_ignored(url: str, patterns: Iterable[str]) -> bool:
    """Whether a request to it never counts as a write, by a scenario's `ignore_requests`."""
    is_web = url.startswith(("http", "ws"))
    return not is_web or any(url_fits(pattern, url) or pattern in url for pattern in patterns)


def path_pattern(url: str) -> str:
    """The path, with `*` for each part that may be an id: one with a digit, but not as in "v2"."""
    parts = (urlsplit(url).path or "/").split("/")
    has_id = (re.search(r"\d", unquote(it)) and not re.fullmatch(r"v\d", it) for it in parts)
    return "/".join("*" if is_id else part for part, is_id in zip(parts, has_id, strict=True))
