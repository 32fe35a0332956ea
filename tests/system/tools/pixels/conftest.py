import pytest


@pytest.fixture
def see(drive):
    """`drive`, from pixels alone and on a small screen, which is quick to read."""

    def run(steps, stored=None, **keys):
        keys = {"viewport": "640x480", **keys}
        return drive(steps, stored, settings={"observer": "pixels"}, **keys)

    return run
