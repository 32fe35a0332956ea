"""Decimals that have more digits than a float keeps."""

from decimal import Decimal, InvalidOperation
from typing import Self

_DIGITS_OF_A_FLOAT = 17


class ExactNumber(float):
    """It serves wherever a float does, and keeps all its digits for `same_number`."""

    exact: Decimal

    def __new__(cls, value: Decimal | float) -> Self:
        number = super().__new__(cls, value)
        number.exact = Decimal(value)
        return number


def written_number(text: str) -> float:
    """A number that a scenario states. It is a plain float if that loses nothing."""
    try:
        exact = Decimal(text)
    except InvalidOperation:  # Its exponent is beyond all use.
        return float(text)
    is_rounded = exact.is_finite() and exact != _decimal(float(text))
    return ExactNumber(exact) if is_rounded else float(text)


def printed_number(text: str) -> float:
    """A number in an app's JSON. One of up to 17 digits may be a float that was printed in full."""
    if len(text) <= _DIGITS_OF_A_FLOAT:
        return float(text)
    digits = text.lower().partition("e")[0].replace(".", "").strip("-0")
    return written_number(text) if len(digits) > _DIGITS_OF_A_FLOAT else float(text)


def same_number(expected: float, stored: float) -> bool:
    """As exactly as the number is stored."""
    is_exact = isinstance(expected, ExactNumber) or isinstance(stored, ExactNumber)
    if is_exact and isinstance(stored, ExactNumber | int):
        return _decimal(expected) == _decimal(stored)
    return expected == stored


def _decimal(number: float) -> Decimal:
    if isinstance(number, ExactNumber):
        return number.exact
    return Decimal(number if isinstance(number, int) else repr(number))
