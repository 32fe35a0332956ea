"""Routes that no plain link names."""

import gzip

import pytest

from surefoot.core.errors import InputError
from tests.support.pages import Reply, redirect

pytestmark = pytest.mark.asyncio(loop_scope="module")

ROUTER = """<nav>{links}</nav><main></main><script>
const main = document.querySelector("main");
const views = {{
  "": () => "Home", about: () => "About us", broken: () => window.cart.total,
  "item?id=3": () => "Item three", item: () => window.item.name,
  logout: () => fetch("/signed-out"), "admin/users": () => fetch("/admin-seen"),
}};
const show = () => (main.textContent = views[location.hash.replace(/^#!?\\/?/, "")]());
addEventListener("hashchange", show);
show();
</script>"""


def sitemap(*urls, kind="urlset", entry="url"):
    entries = "".join(f"\n<{entry}><loc> {url} </loc></{entry}>" for url in urls)
    return f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'


@pytest.mark.parametrize("mark", ["#/", "#!/", "#"])
async def test_hash_routes_pass_or_fail_like_any_route(site, sweep, mark):
    names = ["", "about", "broken", "item?id=3", "logout", "admin/users"]
    links = "".join(f'<a href="{mark}{name}">Link {at}</a> ' for at, name in enumerate(names))
    site["/"] = ROUTER.format(links=links)

    results = await sweep(discover=True, exclude=["/admin"])

    assert {name: result.reason_code for name, result in results.items()} == {
        "/": None,
        f"/{mark}about": None,
        f"/{mark}broken": "exceptions",
        f"/{mark}item": None,
    }
    assert not any(result.warnings for result in results.values())
    assert {link.path for link in sweep.report.skipped} == {f"/{mark}logout", f"/{mark}admin/users"}
    assert not {"/signed-out", "/admin-seen"} & set(site.asked)


async def test_an_index_of_the_public_site_is_read_from_the_swept_one(site, sweep, other_site):
    public = other_site.url
    pages = sitemap(f"{public}/a?x=1&amp;y=2", f"{public}/gone", f"{public}/logout")
    site["/sitemap.xml"] = redirect("/index.xml")
    site["/index.xml"] = Reply(sitemap(f"{public}/1.xml.gz", kind="sitemapindex", entry="sitemap"))
    site.update({"/1.xml.gz": Reply(gzip.compress(pages.encode())), "/a": "<h1>A</h1>"})

    results = await sweep(routes=f"{site.url}/sitemap.xml")

    assert {name: it.passed for name, it in results.items()} == {"/a?x=1&y=2": True, "/gone": False}
    assert [link.path for link in sweep.report.skipped] == ["/logout"]
    assert (other_site.asked, "/logout" in site.asked) == ([], False)


async def test_a_sitemap_file_keeps_to_the_site(site, sweep, other_site, tmp_path):
    site["/a"] = "<h1>A</h1>"
    (file := tmp_path / "sitemap.xml").write_text(sitemap(f"{site.url}/a", f"{other_site.url}/b"))

    assert list(await sweep(routes=file)) == ["/a"]
    assert [link.why for link in sweep.report.skipped] == ["on another origin"]
    assert other_site.asked == []


@pytest.mark.parametrize(
    ("reply", "said"),
    [
        (Reply(status=404), "/map answered 404"),
        ("<h1>Home</h1>", "/map:1: it is no sitemap"),
        (Reply('<!DOCTYPE a [<!ENTITY b "c">]><urlset/>'), "it has a DOCTYPE"),
        (Reply("<urlset>\n<url></urlset>"), "/map:2: it is no sitemap: mismatched tag"),
        (Reply(sitemap()), "found none"),
        (Reply(sitemap("/a", "ftp://site/b")), '/map:3: "ftp://site/b" is not a web address'),
        (Reply(sitemap("/map", kind="sitemapindex", entry="sitemap")), "may not list another"),
        (Reply(gzip.compress(b" " * 2**25)), "larger than 16 MiB"),
        (None, "/map answered 302"),
    ],
)
async def test_a_bad_sitemap_is_refused_before_any_visit(site, sweep, other_site, reply, said):
    site["/map"] = reply or redirect(f"{other_site.url}/map")

    with pytest.raises(InputError, match=said):
        await sweep(routes=f"{site.url}/map")

    assert (set(site.asked), other_site.asked) == ({"/map"}, [])
