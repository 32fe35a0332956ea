"""Fitting text from pages, servers and commands into a one-line message."""

import re


def excerpt(text: str, most: int = 120) -> str:
    """The text on one line, cut short with an ellipsis.

    `Secrets.redact` knows that mark, and still finds a secret that was cut by it.
    """
    line = " ".join(text.split())
    return line if len(line) <= most else line[: most - 1] + "…"


def describe_type(value: object) -> str:
    """For a message about a wrong value, which is not quoted: it may be a secret."""
    return "None" if value is None else f"a value of type {type(value).__name__}"


LEGACY_ENCODING = "cp1252"
# With a second code page to choose from, chardet misreads short files in this one.
_ENCODINGS = (
    *("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"),
    *("utf-32", "utf-32-le", "utf-32-be", LEGACY_ENCODING),
)
# An unclosed string or comment runs to the end, so that no text is scanned twice.
_STRING = r'"(?:[^"\\]++|\\.)*+"?'
_COMMENT = re.compile(rf"{_STRING}|(//[^\n]*+|/\*.*?(?:\*/|\Z))", re.DOTALL)
_LAST_COMMA = re.compile(rf"{_STRING}|(,)(?=\s*+[\]}}])", re.DOTALL)


def encoding_of(raw: bytes) -> str:
    """The codec for a file, or other bytes that do not say how they are encoded."""
    import chardet  # It takes a while to load, and `--help` has no need of it.

    text = raw.rstrip(b"\x1a")  # The end mark of DOS would make a short file count as binary.
    found = chardet.detect(
        text, include_encodings=_ENCODINGS, max_bytes=len(raw) + 1, compat_names=False
    )
    return found["encoding"] or "utf-8"


def decode_text(raw: bytes, encoding: str | None = None) -> str:
    """The text, with `\\n` line ends."""
    return unix_lines(raw.decode(encoding or encoding_of(raw), errors="replace"))


def decode_log(raw: bytes) -> str:
    """What a program printed, for a message. A stray byte spoils only itself."""
    return decode_text(raw, "utf-8").replace("\0", "")  # Zeros would part a secret's letters.


def unix_lines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def plain_json(text: str) -> str:
    """JSON without its comments and trailing commas. Every line keeps its number."""

    def blank(found: re.Match[str]) -> str:
        return " " + "\n" * found[0].count("\n") if found[1] else found[0]

    return _LAST_COMMA.sub(blank, _COMMENT.sub(blank, text))
