import platform

import pytest

from surefoot.tools.browser.install import manual_install


@pytest.mark.parametrize(
    ("release", "words"),
    [
        ({"ID": "debian"}, "apt-get install -y chromium"),
        ({"ID": "rocky", "ID_LIKE": "rhel fedora"}, "dnf install"),
        ({"ID": "other"}, "your package manager"),
    ],
)
def test_the_advice_fits_the_system(monkeypatch, release, words):
    monkeypatch.setattr(platform, "system", lambda: "Linux")
    monkeypatch.setattr(platform, "freedesktop_os_release", lambda: release)

    assert words in manual_install()
