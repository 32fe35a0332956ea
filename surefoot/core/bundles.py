"""The scripts that `npm run build` writes from `js/src`."""

from functools import cache
from importlib.resources import files


@cache
def bundle(name: str) -> str:
    return (files("surefoot") / "_js" / f"{name}.js").read_text(encoding="utf-8")
