import pytest

from surefoot.checks.route_warnings import page_warnings
from surefoot.core.geometry import Size
from surefoot.core.sweep import PageFacts, Route, RouteResponse, Visit


def is_not_found(title, status=200):
    page = PageFacts("http://site/", titles=(title,))
    visit = Visit(page.url, Size(800, 600), (RouteResponse(page.url, status),), page)
    return [warning.kind for warning in page_warnings(Route("/"), visit)] == ["soft_404"]


@pytest.mark.parametrize(
    "title",
    [
        *("404", "Error 404", "404 Error", "404 Not Found", "Not found", "Page Not Found | Shop"),
        *("Oops! That page can’t be found.", "404: This page could not be found"),
        *("Sorry, we couldn't find that page", "The page you are looking for doesn't exist"),
        *(
            "Product not found",
            "Seite nicht gefunden",
            "Page introuvable",
            "ページが見つかりません",
        ),
    ],
)
def test_a_page_that_says_it_is_missing_gets_a_warning_unless_its_status_says_so(title):
    assert is_not_found(title)
    assert not is_not_found(title, 404)


@pytest.mark.parametrize(
    "title",
    [
        *("", "Error", "Oops", "Order 404", "Room 4040", "No results found", "Lost and found"),
        *("How to fix page not found errors", "Fixing 404 errors", "Why unicorns do not exist"),
    ],
)
def test_other_titles_get_none(title):
    assert not is_not_found(title)
