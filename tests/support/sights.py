"""Observations, written briefly."""

from surefoot.core.conditions import query_of
from surefoot.core.geometry import Box
from surefoot.core.observation import Element, Matches, Observation


def element(handle="1", name="Thing", **state):
    return Element(handle, "text", name, Box(0, 0, 10, 10), **state)


def seeing(leaf=None, *elements, incomplete_because=None, **rest):
    """A look in which the leaf's target matches these elements."""
    matches = Matches(elements, len(elements), incomplete_because)
    return Observation(found={query_of(leaf): matches} if leaf else {}, **rest)
