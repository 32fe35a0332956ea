"""Permission to start a job, given once.

Dask runs a task again when its worker dies, even with `retries=0`, so the scheduler's own memory
has to say who came first.
"""

import uuid
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class JobLocks:
    """Calls go through a Dask client, and are awaitable if that client is asynchronous."""

    suite: str = field(default_factory=lambda: uuid.uuid4().hex)

    def set_open(self, client: Any, is_open: bool) -> Any:
        return client.set_metadata(["surefoot", self.suite, "open"], is_open)

    def is_open(self, client: Any) -> Any:
        """False once the suite is interrupted or over, and on a scheduler that has restarted."""
        return client.get_metadata(["surefoot", self.suite, "open"], False)

    def request(self, client: Any, run_id: str, requester: str) -> Any:
        return client.set_metadata(["surefoot", self.suite, "locks", run_id, requester], True)

    def requesters(self, client: Any, run_id: str) -> Any:
        """In the order of asking. Each asks and then reads, so only one finds itself first."""
        return client.get_metadata(["surefoot", self.suite, "locks", run_id], {})

    def forget(self, client: Any) -> Any:
        """Dask cannot delete a key, and `is_open` would raise on anything but a mapping."""
        return client.set_metadata(["surefoot", self.suite], {})
