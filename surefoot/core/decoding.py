"""Files as people and programs save them: any common encoding, and JSON with comments."""

import codecs
import re

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# An unclosed string or comment runs to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])", re.DOTALL)


def decode_text(raw: bytes) -> str:
    """The text, with `\\n` line ends. What is neither marked nor UTF-8 is read as Windows-1252."""
    encoding = next((name for mark, name in _MARKS if raw.startswith(mark)), None)
    if encoding is None and len(raw) >= 4 and len(raw) % 2 == 0:
        zeros = "".join("x" if byte else "0" for byte in raw[:4])
        encoding = {"x0x0": "utf-16-le", "0x0x": "utf-16-be"}.get(zeros)
    try:
        text = raw.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = raw.decode(encoding or "cp1252", errors="replace")
    return unix_lines(text)


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_json(text: str) -> str:
    """JSON without its comments and trailing commas. Every line keeps its number."""

    def blank(found: re.Match[str]) -> str:
        return " " + "\n" * found[0].count("\n") if found[1] else found[0]

    return _LAST_COMMA.sub(blank, _COMMENT.sub(blank, text))
