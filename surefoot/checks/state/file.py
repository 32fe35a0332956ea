"""The `file` check."""

from dataclasses import dataclass

from surefoot.checks.json_match import ABSENT
from surefoot.checks.state.content import ContentCheck
from surefoot.core.checks import StateReader
from surefoot.core.clock import Deadline
from surefoot.core.evidence import CheckOutcome, FileContent, Json, Unreadable
from surefoot.core.text import plain_json


@dataclass(frozen=True, kw_only=True)
class FileCheck(ContentCheck[FileContent]):
    kind = "file"
    path: str
    """A relative path starts at the scenario's folder."""

    def describe(self) -> str:
        return str(self.path)

    def expected(self) -> str:
        return ", and ".join(self._expected_content()) or "the file exists"

    async def read(self, state: StateReader, deadline: Deadline) -> FileContent:
        return await state.read_file(self.path, content=self._needs_text)

    def judge(self, evidence: FileContent, before: FileContent | Unreadable | None) -> CheckOutcome:
        if evidence.text is None:
            return CheckOutcome(False, "there is no such file")
        earlier = (before.text or "") if isinstance(before, FileContent) else before
        return self._judge_text(evidence.text, earlier, "the file exists")

    def _parse(self, text: str) -> Json:
        """A settings file may have comments and trailing commas."""
        strict = super()._parse(text)
        return super()._parse(plain_json(text)) if strict is ABSENT else strict
