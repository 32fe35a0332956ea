"""The `download` check: a file that the run's browser has downloaded."""

from dataclasses import dataclass

from surefoot.checks.state.content import ContentCheck
from surefoot.core.checks import StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import CheckOutcome, FileContent, Unreadable


@dataclass(frozen=True, kw_only=True)
class DownloadCheck(ContentCheck[FileContent]):
    kind = "download"
    pattern: str

    def describe(self) -> str:
        return str(self.pattern)

    def expected(self) -> str:
        return ", and ".join(self._expected_content()) or "such a file was downloaded"

    async def read(self, state: StateReader, deadline: Deadline) -> FileContent:
        return await state.read_download(self.pattern, content=self._needs_text)

    def judge(self, evidence: FileContent, before: FileContent | Unreadable | None) -> CheckOutcome:
        if evidence.text is None:
            return CheckOutcome(False, "no such file was downloaded")
        return self._judge_text(evidence.text, "", "such a file was downloaded")
