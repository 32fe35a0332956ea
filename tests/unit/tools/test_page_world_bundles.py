"""The scripts for the page's own world cannot use esbuild's helpers.

A helper calls built-ins such as `Object.defineProperty` when it runs, and a page may have replaced
them by then. The hooks keep their own copies.
"""

import re

import pytest

from surefoot.core.bundles import bundle


@pytest.mark.parametrize("name", ["hooks", "startup", "sweep_hooks"])
def test_a_bundle_for_the_pages_own_world_has_no_esbuild_helper(name):
    assert re.findall(r"\bvar (__\w+) =", bundle(name)) == []
