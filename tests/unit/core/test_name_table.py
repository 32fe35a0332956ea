"""The page scripts pass the same table, in js/test/names.test.ts."""

import pytest

from tests.support.name_table import TABLE, in_python

RIGHT = {
    "same_name": {"plain": 1},
    "other_name": {"plain": 0, "uncounted": 0},
    "same_only_with_a_count": {"plain": 1, "uncounted": 0},
    "same_only_for_a_toggle": {"plain": 0, "toggle": 1},
    "name_has_part": {"part": True},
    "name_lacks_part": {"part": False},
    "text_has_words": {"words": True},
    "text_lacks_words": {"words": False},
    "count_is_like_the_others": {"alike": True},
    "count_is_unlike_the_others": {"alike": False},
}


@pytest.mark.parametrize("group", TABLE)
def test_python_passes_the_table(group):
    right = RIGHT[group].items()

    assert [case for case in TABLE[group] if not right <= in_python(*case).items()] == []
