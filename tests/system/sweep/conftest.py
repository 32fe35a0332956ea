import pytest

from tests.support.pages import Pages


@pytest.fixture
def site():
    with Pages() as pages:
        yield pages
