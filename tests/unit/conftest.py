import pytest


@pytest.fixture(autouse=True)
def _no_browser(monkeypatch):
    """Every launch begins with Playwright's driver. A run may swallow the error, so it is kept."""
    starts = []

    def refuse(*_):
        starts.append(True)
        raise RuntimeError("The unit tier has no browser.")

    monkeypatch.setattr("playwright.async_api.PlaywrightContextManager.__aenter__", refuse)
    yield
    if starts:
        pytest.fail("This test started a browser. Move it to tests/browser.", pytrace=False)
