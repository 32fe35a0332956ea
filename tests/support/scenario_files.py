"""Writing scenario files for a test, and loading them."""

from textwrap import dedent

import pytest

from surefoot.core.errors import InputError
from surefoot.scenarios.loader import load

URL = "http://shop.test/app/"


class Files:
    def __init__(self, folder):
        self.folder = folder

    def write(self, name, content=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else dedent(content).encode())
        return path

    def scenario(self, step="pause: 0", check="file: out", head="", name="s.yaml"):
        """The step starts on line 3, and the head is written last."""
        step, check = (part.replace("\n", "\n    ") for part in (step, check))
        return self.write(name, f"url: {URL}\nsteps:\n  - {step}\nverify:\n  - {check}\n{head}\n")

    def load(self, *parts, vars=None, **named):
        return load(self.scenario(*parts, **named), vars)

    def refusal(self, *parts, **named):
        return refusal(self.load, *parts, **named).replace(f"{self.folder}/", "")


def refusal(call, *args, **named):
    with pytest.raises(InputError) as caught:
        call(*args, **named)
    return str(caught.value)
