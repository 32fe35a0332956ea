from pathlib import Path

import pytest

from surefoot.core.scenario import Scenario
from surefoot.runner.suite.selection import Shard, select


def scenario(name, *tags, **more):
    return Scenario(name=name, steps=(), verify=(), folder=Path(), tags=tags, **more)


SUITE = [
    scenario("Pay by card", "Smoke", "shop"),
    scenario("Pay by invoice", "shop", "slow"),
    scenario("Sign up", "smoke"),
    scenario("Export"),
]


@pytest.mark.parametrize(
    ("filters", "names"),
    [
        ({"tags": ["SMOKE"]}, ["Pay by card", "Sign up"]),
        ({"tags": ["slow, smoke"]}, ["Pay by card", "Pay by invoice", "Sign up"]),
        ({"tags": ["shop"], "skip_tags": ["slow"]}, ["Pay by card"]),
        ({"names": ["pay", "port"]}, ["Pay by card", "Pay by invoice", "Export"]),
        ({"names": ["pay"], "tags": ["smoke"]}, ["Pay by card"]),
    ],
)
def test_filters_choose_in_the_suites_order(filters, names):
    assert [it.name for it in select(SUITE, **filters)] == names


@pytest.mark.parametrize("count", [1, 2, 3, 7, 23])
def test_shards_share_out_every_scenario_once_and_evenly(count):
    suite = [scenario(f"{number:02d}") for number in range(23)]

    shards = [select(suite, shard=Shard.parse(f"{at + 1}/{count}")) for at in range(count)]

    assert sorted(it.name for shard in shards for it in shard) == [it.name for it in suite]
    assert max(map(len, shards)) - min(map(len, shards)) <= 1


def test_a_chosen_scenario_brings_the_ones_that_sign_it_in():
    user, admin = Path("user.json"), Path("admin.json")
    suite = [
        scenario("sign in", save_sign_in=user),
        scenario("other"),
        scenario("become admin", sign_in_from=user, save_sign_in=admin),
        scenario("delete", sign_in_from=admin),
    ]

    chosen = select(suite, names=["delete"])

    assert [it.name for it in chosen] == ["sign in", "become admin", "delete"]


def test_one_that_only_renews_a_sign_in_runs_in_one_shard():
    user = Path("user.json")
    suite = [
        scenario("sign in", save_sign_in=user),
        scenario("pay", sign_in_from=user, save_sign_in=user),
        scenario("read", sign_in_from=user),
    ]

    shards = [select(suite, shard=Shard(number, 3)) for number in (1, 2, 3)]

    names = [[it.name for it in shard] for shard in shards]
    assert names == [["sign in"], ["sign in", "pay"], ["sign in", "read"]]
