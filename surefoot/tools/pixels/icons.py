"""Icons before words. OCR would read one as a letter, and join the labels on both sides of it."""

import numpy as np

from surefoot.tools.pixels.foreground import apart, foreground_colour, foreground_of, solid
from surefoot.tools.pixels.rect import Image, Rect

_SMALLEST = 12
_LARGEST = 40
_LETTER_GAP = 3
_OTHER_COLOUR = 70
_OTHER_TINT = 15
_FAINT = 24
_CARET = 2


def is_icon(image: Image, glyphs: list[Rect], index: int) -> bool:
    """It starts a label, and stands out over and under the word after it, which no letter does."""
    glyph, word = glyphs[index], _first_word(glyphs[index + 1 :])
    if not word or not _SMALLEST <= glyph.height <= _LARGEST:
        return False
    if not 0.5 * glyph.height <= glyph.width <= 1.6 * glyph.height:
        return False
    letters, tallest = Rect.around(word), max(letter.height for letter in word)
    baseline = min(letter.bottom for letter in word if letter.height > tallest / 2)
    after = letters.left - glyph.right
    before = glyph.left - max((it.right for it in glyphs[:index]), default=-_LARGEST)
    stands_out = glyph.top <= letters.top and glyph.bottom > baseline and glyph.height > tallest
    if not (0 <= after < before and letters.width >= 8 and tallest >= 8):
        return False
    drawn, written = (rect.grown(1).cut(image) for rect in (glyph, letters))
    if not (foreground_of(drawn).any() and foreground_of(written).any()):
        return False
    if not stands_out:  # No letter is a solid block.
        is_block = glyph.width >= glyph.height and solid(foreground_of(drawn), 0.9).mean() > 0.6
        return bool(is_block and after >= _LETTER_GAP)
    is_coloured = apart(foreground_colour(drawn), foreground_colour(written)) > _OTHER_COLOUR
    is_filled = (foreground_of(drawn) > _FAINT).mean() > 0.65
    # A word that touches the caret is as tall, but only by that one stroke.
    above = solid(foreground_of(drawn), 0.3)[: letters.top - glyph.top + 1]
    is_large = glyph.height >= 1.4 * tallest and above.any(axis=0).sum() > _CARET
    is_coloured |= is_large and abs(_tint(drawn) - _tint(written)) > _OTHER_TINT
    return bool(is_coloured or ((is_filled or is_large) and after >= _LETTER_GAP))


def _tint(crop: Image) -> float:
    """How far from grey it is. A dark outline hides that from `foreground_colour`."""
    return float(np.ptp(crop[solid(foreground_of(crop))].mean(axis=0)))


def _first_word(glyphs: list[Rect]) -> list[Rect]:
    word = glyphs[:1]
    for glyph in glyphs[1:]:
        if glyph.left - max(letter.right for letter in word) > _LETTER_GAP:
            break
        word.append(glyph)
    return word
