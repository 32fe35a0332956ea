import random

import pytest

from surefoot.core.sweep import Link, Route
from surefoot.policies.crawl import CrawlScope, Frontier, is_dangerous, is_excluded

URL = "http://localhost:3000"


@pytest.mark.parametrize(
    "text",
    ["/logout", "/users/sign_out", "/Account/LogOff", "/deleteUser", "/userlogout", "Sign me out",
     "/posts/3/destroy", "Remove", "Cancel my subscription", "Se déconnecter", "ログアウト"],
)  # fmt: skip
def test_signing_out_and_deleting_are_recognised(text):
    assert is_dangerous(text)


@pytest.mark.parametrize(
    "text", ["/login", "/blog/outline", "/catalog/outdoor", "Deleted items", "/delivery", "/models"]
)
def test_a_page_with_a_similar_name_is_not_shunned(text):
    assert not is_dangerous(text)


def test_an_exclusion_covers_whole_segments_and_all_beneath_them():
    covered = [p for p in ("/api", "/api/x", "/apiary", "/admin/api/") if is_excluded(p, ["/api"])]

    assert covered == ["/api", "/api/x"]
    assert is_excluded("/users/3/edit", ["/users/*/edit"])


def test_a_site_may_move_to_https_or_www_but_not_to_another_port_or_host():
    bounds = CrawlScope("http://shop.example/")

    assert bounds.holds("https://www.shop.example/a")
    assert not bounds.holds("http://shop.example:8080/")
    assert not bounds.holds("http://shop.example.evil.example/")
    assert not CrawlScope("https://shop.example/").holds("http://shop.example/")


def test_the_routes_found_do_not_depend_on_the_order_of_links():
    links = [Link(f"{URL}/{name}") for name in "abcdef"] + [Link(f"{URL}/b", "Delete")]
    for seed in range(20):
        random.Random(seed).shuffle(links)
        frontier = Frontier(CrawlScope(URL), [Route("/")], max_routes=4)

        assert [route.path for route in frontier.next_level({"/": links})] == ["/a", "/c", "/d"]
