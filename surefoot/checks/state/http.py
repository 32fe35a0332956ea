"""The `http` check: one GET, with the browser's cookies."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from surefoot.checks.json_match import ABSENT
from surefoot.checks.state.content import ContentCheck
from surefoot.core.checks import StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import NOT_ALLOWED, NOT_THERE, CheckOutcome, HttpReply, Unreadable
from surefoot.core.urls import hide_password

_SUCCESSES, _REDIRECTS = range(200, 300), range(300, 400)


@dataclass(frozen=True, kw_only=True)
class HttpCheck(ContentCheck[HttpReply]):
    kind = "http"
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)
    status: int | None = None
    """None for any 2xx."""

    def describe(self) -> str:
        return hide_password(self.url)

    def expected(self) -> str:
        status = [f"status {self.status}"] if self.status else []
        return ", and ".join(status + self._expected_content()) or "status 2xx"

    async def read(self, state: StateReader, deadline: Deadline) -> HttpReply:
        accept = {"Accept": "application/json, */*;q=0.8"} if self.json else {}
        headers = {**accept, **self.headers}
        return await state.http_get(self.url, headers=headers, body=self._needs_text)

    def judge(self, evidence: HttpReply, before: HttpReply | Unreadable | None) -> CheckOutcome:
        seen = f"the status is {evidence.status}"
        if self._accepts(evidence.status):
            outcome = self._judge_text(evidence.body, _stored_text(before), seen)
        elif evidence.status in NOT_ALLOWED:
            outcome = CheckOutcome(None, f"{seen}: the check was not allowed to read")
        else:
            note = " (a redirect is not followed)" if evidence.status in _REDIRECTS else ""
            outcome = CheckOutcome(False, f"{seen}, not {self.status or '2xx'}{note}")
        if before is None and outcome.holds is False and self._hides_the_state(evidence):
            # False would let `must_change` pass with no change.
            return CheckOutcome(None, outcome.seen)
        return outcome

    def _accepts(self, status: int) -> bool:
        return status in _SUCCESSES if self.status is None else status == self.status

    def _hides_the_state(self, reply: HttpReply) -> bool:
        """A sign-in page, a redirect to one, or a server that is starting hides the state."""
        if self._accepts(reply.status):
            return bool(self.json and reply.body.strip()) and self._parse(reply.body) is ABSENT
        if reply.status in _REDIRECTS:  # A check of the status alone may be about the sign-in.
            return self._needs_text or self.status in NOT_THERE
        return reply.status >= 500


def _stored_text(reply: HttpReply | Unreadable | None) -> str | Unreadable | None:
    if not isinstance(reply, HttpReply):
        return reply
    if reply.status in _SUCCESSES:
        return reply.body
    return "" if reply.status in NOT_THERE else Unreadable(f"the status was {reply.status}")
