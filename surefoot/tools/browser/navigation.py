"""Going to a URL, and saying plainly why that failed."""

import re

from playwright.async_api import Error as PlaywrightError
from playwright.async_api import TimeoutError as PlaywrightTimeoutError

from surefoot.core.clock import Deadline, spell_duration
from surefoot.core.inputs import Delivery, InputResult
from surefoot.core.text import excerpt
from surefoot.tools.browser.cdp.page import CdpPage, DocumentGoneError

_CAUSES = {
    "ERR_CONNECTION_REFUSED": "no server answers there",
    "ERR_NAME_NOT_RESOLVED": "its host name is not known",
    "ERR_FILE_NOT_FOUND": "there is no such file",
    "ERR_EMPTY_RESPONSE": "the server closed the connection",
    "ERR_UNSAFE_PORT": "Chromium refuses that port",
}


def why_not_opened(error: PlaywrightError) -> str:
    code = re.search(r"ERR_\w+", error.message)
    return _CAUSES.get(code[0], code[0]) if code else excerpt(error.message.partition("\n")[0])


async def navigate(tab: CdpPage, url: str, deadline: Deadline) -> InputResult:
    """Returns when the new document has begun to arrive."""
    seconds = max(deadline.remaining, 0.1)

    async def go() -> InputResult:
        try:
            response = await tab.page.goto(url, wait_until="commit", timeout=seconds * 1000)
        except PlaywrightTimeoutError:
            cause = f"the server did not answer within {spell_duration(round(seconds, 1))}"
        except PlaywrightError as error:
            await tab.require_alive_after(error)
            if "Download is starting" in error.message:
                return InputResult(Delivery.REACHED)
            if "ERR_INVALID_AUTH_CREDENTIALS" in error.message:
                return InputResult(Delivery.REACHED, status=401)
            cause = why_not_opened(error)
        else:
            return InputResult(Delivery.REACHED, status=response.status if response else None)
        return InputResult(Delivery.REACHED, problem=f"{url} could not be opened: {cause}")

    try:
        return await tab.bounded(go(), deadline)
    except DocumentGoneError:
        return InputResult(
            Delivery.REACHED, problem=f"{url} could not be opened: it did not answer"
        )
