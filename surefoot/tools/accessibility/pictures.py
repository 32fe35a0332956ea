"""Pictures of a desktop, with its secrets covered."""

import io
from collections.abc import Collection, Iterable
from typing import Literal

import numpy as np
from PIL import Image

from surefoot.core.geometry import Size
from surefoot.core.observation import ScreenImage
from surefoot.core.secrets import Secrets
from surefoot.tools.accessibility.screen_tree import ScreenTree
from surefoot.tools.pixels.masking import covered
from surefoot.tools.pixels.rect import Rect

_DRAWN_BY = 0.1


def secret_places(tree: ScreenTree, secrets: Secrets, fields: Collection[str]) -> list[Rect]:
    """What shows a secret or was given one, and a password that its field has been told to show."""
    return [
        item.rect.grown(2)
        for item in (tree.items if secrets else ())
        if (item.node.handle in fields and "password" not in item.node.states)
        or secrets.name_in(item.text)
        or secrets.name_in(item.value or "")
    ]


class ShownSecrets:
    """A tree tells that a secret has gone before the picture loses it."""

    def __init__(self) -> None:
        self._last_told: dict[Rect, ScreenTree] = {}

    def places(self, tree: ScreenTree, told: Iterable[Rect]) -> list[Rect]:
        """Those that are `told` now, and earlier ones that may not have been drawn anew."""

        def may_show(place: Rect, then: ScreenTree) -> bool:
            cut = place.scaled(tree.capture.scale).cut
            is_same = np.array_equal(cut(then.capture.image), cut(tree.capture.image))
            return is_same or tree.at - then.at < _DRAWN_BY

        kept = {place: then for place, then in self._last_told.items() if may_show(place, then)}
        self._last_told = kept | dict.fromkeys(told, tree)
        return list(self._last_told)


def picture_of(
    tree: ScreenTree, hidden: Iterable[Rect], kind: Literal["png", "jpeg"]
) -> ScreenImage:
    pixels = covered(tree.capture.image, hidden, tree.capture.scale)
    size, stored = (pixels.shape[1], pixels.shape[0]), io.BytesIO()
    image = Image.frombuffer("RGB", size, pixels.tobytes(), "raw", "BGR", 0, 1)
    image.save(stored, kind, quality=80, compress_level=1)
    return ScreenImage(
        stored.getvalue(), kind, tree.at, Size(tree.screen.width, tree.screen.height)
    )
