from tests.support.surfaces import check_browser_surface


async def test_the_dom_surface_keeps_the_contract(site):
    await check_browser_surface(site, pixels=False)
