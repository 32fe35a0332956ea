from tests.support.chromium import chromium_installed  # noqa: F401 - a fixture of this tier
