"""Keeping secrets out of what is read from a screen, and out of pictures of it."""

from collections.abc import Iterable

from surefoot.core.secrets import Secrets
from surefoot.tools.pixels.fuzzy_text import resembles
from surefoot.tools.pixels.ocr_result import OcrResult
from surefoot.tools.pixels.rect import Image, Rect

_COVER = (48, 48, 48)


def _secret_in(text: str, secrets: Secrets) -> str | None:
    """The name of a secret that this text may show."""
    named = (name for name, value in secrets.values.items() if resembles(value, text))
    return next(named, None)


def scrubbed(text: str, secrets: Secrets) -> str:
    """`Secrets.redact` would let a secret through that OCR has misread by one letter."""
    rest = secrets.redact(text)
    for name in secrets.values:
        rest = rest.replace(f"[secret {name}]", " ")
    misread = _secret_in(rest, secrets) if rest.strip() else None
    return f"[secret {misread}]" if misread else text


def secret_places(ocr: OcrResult, secrets: Secrets) -> list[Rect]:
    if not secrets:
        return []
    if ocr.partial:
        return [Rect.whole(ocr.image)]  # What was not read may be anything.
    return [
        line.rect.grown(2)
        for line in ocr.lines
        if secrets.redact(line.text) != line.text or _secret_in(line.text, secrets)
    ]


def covered(picture: Image, places: Iterable[Rect], scale: float) -> Image:
    picture = picture.copy()
    for place in places:
        place.scaled(scale).cut(picture)[:] = _COVER
    return picture
