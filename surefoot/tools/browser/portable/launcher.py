"""Starting Firefox: Playwright's own build, or a stock one over WebDriver BiDi."""

from playwright.async_api import Browser, Page, Playwright

from surefoot.tools.browser.install import named_browser
from surefoot.tools.browser.launching import PlaywrightLauncher
from surefoot.tools.browser.page import BrowserPage
from surefoot.tools.browser.portable.page import PortablePage
from surefoot.tools.browser.processes import ProcessCleanup

_ADVICE = (
    "Run `playwright install firefox`, or set SUREFOOT_BROWSER to a stock Firefox, "
    "which needs Playwright 1.62."
)


class Firefox(PlaywrightLauncher):
    name = "Firefox"

    def wrap(self, page: Page) -> BrowserPage:
        return PortablePage(page)

    async def _start(self, playwright: Playwright, cleanup: ProcessCleanup) -> Browser:
        stock = named_browser(self.name)
        browser = await playwright.firefox.launch(
            executable_path=stock,
            channel="moz-firefox" if stock else None,
            headless=not self._headed,
            args=(cleanup.flag,),
            handle_sigint=False,
            handle_sigterm=False,
        )
        cleanup.locate()
        # Some pairs of versions start, and then can open no page.
        await (await browser.new_page()).close()
        return browser

    def _start_failure(self, cause: str) -> str:
        return f"Firefox did not start ({cause}). {_ADVICE}"
