import pytest

from surefoot.scenarios.loader import load_all
from tests.support.django_site import SCENARIOS


@pytest.mark.parametrize("app", ["django", "jupyterlab", "team", "tiddlywiki", "wagtail"])
def test_every_scenario_for_a_real_app_loads(app):
    assert len(load_all([SCENARIOS / app], {"PASSWORD": "any"})) >= 2
