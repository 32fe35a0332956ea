"""Reading a sitemap, or an index of sitemaps."""

import zlib
from dataclasses import dataclass, field
from xml.parsers import expat

from surefoot.core.errors import InputError

MAX_BYTES = 16 * 1024**2
_GZIP = b"\x1f\x8b"
_ENTRIES = {"urlset": "url", "sitemapindex": "sitemap"}


@dataclass
class Sitemap:
    is_index: bool = False
    locations: list[tuple[str, str]] = field(default_factory=list)
    """Each URL, with the file and line that name it."""


def is_sitemap(raw: bytes) -> bool:
    """No list in YAML or JSON starts like this."""
    return raw.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"<", _GZIP))


def parse_sitemap(raw: bytes, name: str) -> Sitemap:
    """Raises InputError."""
    sitemap, parser = Sitemap(), expat.ParserCreate(namespace_separator=" ")
    path: list[str] = []
    text: list[str] = []

    def refuse(problem: str) -> InputError:
        return InputError(f"{name}:{parser.CurrentLineNumber}: it is no sitemap: {problem}.")

    def start(tag: str, _: object) -> None:
        path.append(tag.rpartition(" ")[2])
        text.clear()
        if path[0] not in _ENTRIES:
            raise refuse(f"it starts with <{path[0][:40]}>, not <urlset> or <sitemapindex>")
        sitemap.is_index = path[0] == "sitemapindex"

    def end(_: str) -> None:
        if len(path) == 3 and path[1:] == [_ENTRIES[path[0]], "loc"]:
            sitemap.locations.append(("".join(text).strip(), f"{name}:{parser.CurrentLineNumber}"))
        path.pop()

    def on_doctype(*_: object) -> None:  # Its entities could grow without end.
        raise refuse("it has a DOCTYPE, as a web page does")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler, parser.StartDoctypeDeclHandler = text.append, on_doctype
    try:
        parser.Parse(_unpacked(raw, name).lstrip(), True)
    except expat.ExpatError as error:
        raise refuse(expat.ErrorString(error.code)) from None
    except (LookupError, ValueError):
        raise refuse("it must be in UTF-8") from None
    return sitemap


def _unpacked(raw: bytes, name: str) -> bytes:
    if raw.startswith(_GZIP):
        try:
            raw = zlib.decompressobj(wbits=31).decompress(raw, MAX_BYTES + 1)
        except zlib.error:
            raise InputError(f"{name}: it cannot be unpacked.") from None
    if len(raw) > MAX_BYTES:
        raise InputError(f"{name}: it is larger than {MAX_BYTES >> 20} MiB, which is the limit.")
    return raw
