"""The one place that repeats an input. It follows the policy, and never retries on an error."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

from tenacity import AsyncRetrying, retry_if_result, stop_after_attempt

from surefoot.policies.retry import MOST_ATTEMPTS

_Outcome = TypeVar("_Outcome")


async def at_most_twice(
    attempt: Callable[[], Awaitable[_Outcome]], allowed: Callable[[_Outcome], bool]
) -> _Outcome:
    retrying = AsyncRetrying(
        stop=stop_after_attempt(MOST_ATTEMPTS),
        retry=retry_if_result(allowed),
        retry_error_callback=lambda state: state.outcome and state.outcome.result(),
    )
    return await retrying(attempt)
