"""Symbols that OCR passes over. It reads "✓ Paid" and "✗ Paid" alike, as "Paid"."""

from surefoot.core.names import symbols_in
from surefoot.tools.pixels.ocr_result import TextLine


def may_show_other_symbol(line: TextLine, name: str) -> bool:
    """Whether the name has a symbol that was not read, and the line unread ink at an end."""
    if len(symbols_in(line.text)) >= len(symbols_in(name)):
        return False
    margins = (line.columns[0] - line.rect.left, line.rect.right - line.columns[-1])
    return max(margins) > line.rect.height
