"""Telling a real change from the same thing drawn a fraction of a pixel away.

A pixel is excused if one shift of at most a pixel makes the two pictures agree all around it,
once both are slightly blurred. Resampled edges pass that test. A changed digit does not, since
no single shift turns one glyph into another.
"""

from functools import cache
from itertools import product
from typing import TYPE_CHECKING, Any, TypeAlias

from surefoot.core.visual import Flags, Pixels

if TYPE_CHECKING:
    from numpy.typing import NDArray

_Array: TypeAlias = "NDArray[Any]"

_WINDOW = 3  # The shift must fit this far around a pixel.
_BLUR_REACH = 3
MARGIN = _WINDOW + _BLUR_REACH
_BLUR_SIGMA = 0.8
_SHIFTS = sorted(
    product([step / 3 for step in range(-3, 4)], repeat=2), key=lambda s: abs(s[0]) + abs(s[1])
)
# What may be left over, as a share of the local contrast. Resampled text leaves up to about 0.11,
# and the closest pair of 11 px digits a little more.
_LEFT_OVER = 0.11
_LEFT_OVER_IF_ALIASED = 0.24
# A shift that takes away much of the difference is the likely cause of the rest too.
_HELPS, _LEFT_OVER_IF_HELPED = 0.75, 0.15
_LEAST_CONTRAST = 20


def unexplained(before: Pixels, after: Pixels, differing: Flags) -> Flags:
    """Of the differing pixels of each tile, those that anti-aliasing does not explain.

    `before` and `after` are stacks of square tiles, each with `MARGIN` pixels around it.
    """
    import numpy as np

    old, new = _channels(before), _channels(after)
    unshifted = _most(np.abs(_blurred(old - new, 0, 0)), _WINDOW)
    allowed = _allowance(old, new, unshifted)
    left = differing.copy()
    for dx, dy in _SHIFTS:
        if not (open_ := np.flatnonzero(left.any(axis=(1, 2)))).size:
            break
        # Each picture moves half the way, so that both are blurred alike.
        error = np.abs(
            _blurred(old[open_], dx / 2, dy / 2) - _blurred(new[open_], -dx / 2, -dy / 2)
        )
        left[open_] &= (_most(error, _WINDOW) > allowed[open_]).any(axis=1)
    return left


def _channels(tiles: Pixels) -> _Array:
    """Brightness and two of color. Kept apart, strong text cannot hide a change of hue."""
    import numpy as np

    red, green, blue = np.moveaxis(tiles.astype(np.float32), -1, 0)
    return np.stack([(red + green + blue) / 3, red - green, blue - green], axis=1)


def _allowance(old: _Array, new: _Array, unshifted: _Array) -> _Array:
    import numpy as np

    reach = _WINDOW + 1
    contrasts = [_trim(_most(x, reach) + _most(-x, reach), MARGIN - reach) for x in (old, new)]
    contrast = np.maximum(*contrasts)
    same_edge = np.minimum(*contrasts)[:, :1] > contrast[:, :1] / 2
    aliased = same_edge & (_has_soft_edge(old[:, :1]) != _has_soft_edge(new[:, :1]))
    scale = contrast + _LEAST_CONTRAST
    least = np.where(aliased, _LEFT_OVER_IF_ALIASED, _LEFT_OVER) * scale
    allowance: _Array = np.maximum(
        least, np.minimum(_HELPS * unshifted, _LEFT_OVER_IF_HELPED * scale)
    )
    return allowance


def _has_soft_edge(brightness: _Array) -> _Array:
    """Whether a pixel nearby is of a shade between those of its neighbors."""
    own = _trim(brightness, 1)
    between = (own < _most(brightness, 1) - 2) & (own > 2 - _most(-brightness, 1))
    return _trim(_most(between, _WINDOW), MARGIN - _WINDOW - 1)


def _trim(tiles: _Array, by: int) -> _Array:
    return tiles[..., by:-by, by:-by]


def _most(tiles: _Array, reach: int) -> _Array:
    """The greatest value within reach of each pixel. The tiles lose that much of their margin."""
    import numpy as np

    for _ in range(reach):
        tiles = np.maximum(np.maximum(tiles[..., :-2, :], tiles[..., 2:, :]), tiles[..., 1:-1, :])
        tiles = np.maximum(np.maximum(tiles[..., :-2], tiles[..., 2:]), tiles[..., 1:-1])
    return tiles


def _blurred(tiles: _Array, dx: float, dy: float) -> _Array:
    side = tiles.shape[-1]
    blurred: _Array = _blur_matrix(side, dy) @ tiles @ _blur_matrix(side, dx).T
    return blurred


@cache
def _blur_matrix(side: int, shift: float) -> _Array:
    import numpy as np

    offsets = np.arange(side) - np.arange(_BLUR_REACH, side - _BLUR_REACH)[:, None]
    weights = np.exp(-((offsets - shift) ** 2) / (2 * _BLUR_SIGMA**2))
    weights[np.abs(offsets) > _BLUR_REACH] = 0
    matrix: _Array = (weights / weights.sum(axis=1, keepdims=True)).astype(np.float32)
    return matrix
