"""The text models that ship inside the rapidocr package, run on crops of a screen.

They are called through onnxruntime directly. rapidocr's own pipeline pads every crop to 320
pixels and enlarges small images, which suits documents and costs several times as much on labels.
"""

import functools
import hashlib
import importlib.util
import os
import re
import threading
from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, TypeVar

import cv2
import numpy as np
import onnxruntime

from surefoot.core.errors import SetupError
from surefoot.tools.pixels.foreground import blobs, foreground_of
from surefoot.tools.pixels.rect import Image, Rect

THREADS = min(4, max(1, (os.cpu_count() or 1) // 2))
"""Half the processors are left to the program that is being driven."""

_HEIGHT = 48
_STRIDE = 8
"""The recogniser names one character, or none, for each strip of this width."""
_TEXT_HEIGHT = 30
_SMALLEST_TEXT = 12
"""Lower crops, such as "on" or "x", are not enlarged as if they were capitals."""
_MARGIN = 8
_SURE = 0.85
_STRETCH = 1.45
_NARROW_RUN = re.compile(r"[Ilif]{3}|[If]l")
_DETECTOR_GRID = 32
_DETECTOR_SIDE = 1280
_REMEMBERED = 8192

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Letter:
    char: str
    x: float
    """Its middle, in pixels from the left of the crop."""
    certainty: float


class _Memo(Generic[_T]):
    """Answers by picture content, so that text is read once, wherever it moves or scrolls to."""

    def __init__(self) -> None:
        self._answers: OrderedDict[bytes, _T] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, image: Image, work: Callable[[], _T]) -> _T:
        key = hashlib.sha256(repr(image.shape).encode() + image.tobytes()).digest()
        with self._lock:
            if key in self._answers:
                self._answers.move_to_end(key)
                return self._answers[key]
        answer = work()
        with self._lock:
            self._answers[key] = answer
            if len(self._answers) > _REMEMBERED:
                self._answers.popitem(last=False)
        return answer


class Ocr:
    """Safe to share between threads. `shared_ocr` loads one for the process."""

    def __init__(self) -> None:
        self._recogniser = _session("rec")
        listed = self._recogniser.get_modelmeta().custom_metadata_map["character"].splitlines()
        self._alphabet = ["", *listed, " "]
        self._known = frozenset(self._alphabet)
        self.crops_read = 0
        self.forget()

    def forget(self) -> None:
        self._letters: _Memo[tuple[Letter, ...]] = _Memo()
        self._places: _Memo[list[Rect]] = _Memo()

    def can_spell(self, text: str) -> bool:
        return all(char in self._known or char.isspace() for char in text)

    def read(self, crop: Image, scale: float = 1.0) -> tuple[Letter, ...]:
        """Read one line of text, cut out with a thin rim of its background."""
        return self._letters.get(crop, lambda: self._recognise(crop, scale))

    def locate(self, image: Image) -> list[Rect]:
        """Find the lines of text in a photograph or on a texture."""
        return self._places.get(image, lambda: self._detect(image))

    @functools.cached_property
    def _detector(self) -> Any:
        return _session("det")

    def _recognise(self, crop: Image, scale: float) -> tuple[Letter, ...]:
        self.crops_read += 1
        zoom = _TEXT_HEIGHT / max(crop.shape[0], _SMALLEST_TEXT * scale)
        first = self._spell(crop, zoom, 1.0)
        crowded = _NARROW_RUN.search("".join(letter.char for letter in first))
        if _least_certainty(first) >= _SURE and not crowded:
            return first
        # Narrow letters such as "ill" share a strip, and come apart when the line is stretched.
        second = self._spell(crop, zoom, _STRETCH)
        found_more = crowded and len(second) > len(first) and _least_certainty(second) > 0.6
        return second if found_more else max(first, second, key=_least_certainty)

    def _spell(self, crop: Image, zoom: float, stretch: float) -> tuple[Letter, ...]:
        page = _black_on_white(crop, zoom * stretch, zoom)
        chances = self._recogniser.run(None, {"x": page})[0][0]
        best = chances.argmax(axis=1)
        letters: list[Letter] = []
        for strip, index in enumerate(best):
            if index and (strip == 0 or index != best[strip - 1]):
                x = ((strip + 0.5) * _STRIDE - _MARGIN) / zoom / stretch
                certainty = float(chances[strip : strip + 2, index].max())
                letters.append(Letter(self._alphabet[index], x, certainty))
        return tuple(letters)

    def _detect(self, image: Image) -> list[Rect]:
        height, width = image.shape[:2]
        zoom = min(1.0, _DETECTOR_SIDE / max(height, width))
        small = cv2.resize(image, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA)
        below, beside = (-side % _DETECTOR_GRID for side in small.shape[:2])
        padded = cv2.copyMakeBorder(small, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        batch = padded.transpose(2, 0, 1)[None].astype(np.float32) / 127.5 - 1
        cores = blobs(self._detector.run(None, {"x": batch})[0][0, 0] > 0.3)
        # The model marks the core of a line, about half as high as its letters.
        return [c.grown(round(c.height * 0.45)).scaled(1 / zoom) for c in cores if c.height > 3]


def _least_certainty(letters: tuple[Letter, ...]) -> float:
    return min((letter.certainty for letter in letters if letter.char != " "), default=0.0)


def _black_on_white(crop: Image, zoom_x: float, zoom: float) -> Image:
    """Every theme and button colour looks the same to the model."""
    foreground = foreground_of(crop).astype(np.float32)
    size = (max(1, round(crop.shape[1] * zoom_x)), max(1, round(crop.shape[0] * zoom)))
    method = cv2.INTER_CUBIC if zoom > 1 else cv2.INTER_AREA
    foreground = cv2.resize(
        foreground / max(float(foreground.max()), 1.0), size, interpolation=method
    ).clip(0, 1)
    top = (_HEIGHT - size[1]) // 2
    page = np.ones((1, 3, _HEIGHT, max(size[0] + 2 * _MARGIN, _HEIGHT)), np.float32)
    page[..., top : top + size[1], _MARGIN : _MARGIN + size[0]] = 1 - 2 * foreground
    return page


def _session(kind: str) -> Any:
    package = importlib.util.find_spec("rapidocr")
    folder = Path(package.origin or "").parent / "models" if package else Path()
    model = max(folder.glob(f"*_{kind}_*.onnx"), default=None)
    if model is None:
        raise SetupError(
            "The rapidocr package has no text models. "
            "Run `pip install --force-reinstall 'rapidocr>=3.10,<4'`."
        )
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = THREADS
    # Idle threads that spin would take the processor from the program being driven.
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


_loading = threading.Lock()
_load = functools.cache(Ocr)


def shared_ocr() -> Ocr:
    with _loading:
        return _load()
