"""Pages of the Django and Wagtail admins, as they serve them, for the labelled set.

Each gets one addition, so that every kind of fault has a place: a number after a heading.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from benchmarks.sweep.designs import Page
from benchmarks.sweep.real_apps import signed_in
from benchmarks.sweep.serving import Answer, Fallback

_SAVE, _ADD = "input.default", ".object-tools a"
DJANGO = (
    ("/admin/", "Site administration", ".model-user .addlink"),
    ("/admin/auth/user/", "Select user to change", _ADD),
    ("/admin/auth/user/add/", "Add user", _SAVE),
    ("/admin/auth/user/2/change/", "Change user", _SAVE),
    ("/admin/auth/group/", "Select group to change", _ADD),
    ("/admin/auth/group/1/change/", "Change group", _SAVE),
    ("/admin/password_change/", "Password change", _SAVE),
)
WAGTAIL = (
    ("/admin/groups/", "Add a group"),
    ("/admin/sites/", "Add a site"),
    ("/admin/collections/", "Add a collection"),
)
_NUMBER = '<span id="n0">4037'


def _numbered(html: str, text: str) -> str:
    head, body, rest = html.partition("<body")
    before, found, after = (
        rest.rpartition(f"{text}</h1>") if f"{text}</h1>" in rest else rest.partition(text)
    )
    return f"{head}{body}{before}{found.replace(text, f'{text} {_NUMBER}</span>')}{after}"


@contextmanager
def real_pages() -> Iterator[tuple[list[Page], Fallback]]:
    """The pages, and a source of whatever they ask for. Wagtail's paths start with /wagtail."""
    with signed_in("django_admin") as django, signed_in("wagtail_admin") as wagtail:

        @cache
        def fetch(path: str) -> Answer:
            client = wagtail if path.startswith(("/wagtail/", "/static/wagtail")) else django
            reply = client.get(path.removeprefix("/wagtail"))
            return reply.status_code, reply.headers["content-type"], reply.content

        pages = []
        for path, text, control in DJANGO:
            html = _numbered(django.get(path).text, text)
            places = (".theme-icon-when-auto",), (control,), (_NUMBER,)
            pages.append(Page(path, "django", html, text, "content-start", *places))
        for path, text in WAGTAIL:
            html = _numbered(wagtail.get(path).text, text).replace('"/admin/', '"/wagtail/admin/')
            places = (".icon-breadcrumb-expand",), (".w-header-button",), (_NUMBER,)
            pages.append(Page(f"/wagtail{path}", "wagtail", html, text, "main", *places))
        yield pages, fetch
