"""Running jobs on a Dask cluster."""

import asyncio
import logging
import pickle
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Any

import distributed

from surefoot.core.errors import SetupError
from surefoot.core.results import Result
from surefoot.core.text import excerpt
from surefoot.runner.options import Options
from surefoot.runner.suite import task
from surefoot.runner.suite.job_locks import JobLocks
from surefoot.runner.suite.jobs import (
    INTERRUPTED,
    NOT_STARTED,
    WORKER_LOST,
    Job,
    OnStep,
    lost,
    store_unrun,
    without_verdict,
)
from surefoot.runner.suite.messages import JobReply, pack, unpack

_CONNECT_SECONDS = 5.0
_GIVE_UP_SECONDS = 30.0
"""For a cluster that has no worker, and for a scheduler that does not answer."""
_ASK_SECONDS = 1.0
_STOP_SECONDS = 3.0
_JOBS_A_THREAD = 2
"""One runs while the next is on its way."""
_SUITE = "suite"
"""The name under which a suite asks for the lock of a job, to withdraw it."""
_NO_SCHEDULER = "the scheduler stopped answering"


class ClusterEngine:
    def __init__(self, client: Any, options: Options) -> None:
        self.capacity = 1
        self.locks = JobLocks()
        self._client = client
        self._options = options
        self._failure: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    async def run(self, job: Job, on_step: OnStep) -> Result:
        if self._client.status != "running":
            self._give_up(_NO_SCHEDULER)
        if self._failure.done():
            reason = f"It was not started, as {self._failure.result()}."
            return store_unrun(job, without_verdict(job.scenario, reason, NOT_STARTED))
        fetching = asyncio.create_task(self._fetch(job))
        try:
            either: list[asyncio.Future[Any]] = [fetching, self._failure]
            await asyncio.wait(either, return_when=asyncio.FIRST_COMPLETED)
            outcome = fetching.result() if fetching.done() else self._failure.result()
            if isinstance(outcome, str):
                return await self._without_reply(job, outcome, WORKER_LOST)
        except asyncio.CancelledError:
            if isinstance(outcome := await self._stop_job(job, fetching), str):
                return await self._without_reply(job, "the suite was interrupted", INTERRUPTED)
        finally:
            fetching.cancel()
        return unpack(job, outcome)

    async def monitor(self) -> None:
        """Follow the cluster's size, and give up on one that can no longer do the work."""
        last_healthy = time.monotonic()
        while not self._failure.done():
            try:
                threads = await self.count_threads()
                cause = "the cluster has no worker left"
            except Exception:  # Dask's failures share no class.
                threads, cause = 0, _NO_SCHEDULER
            if threads:
                last_healthy = time.monotonic()
            elif time.monotonic() > last_healthy + _GIVE_UP_SECONDS:
                self._give_up(cause)
            await asyncio.sleep(_ASK_SECONDS)

    async def count_threads(self) -> int:
        async with asyncio.timeout(_CONNECT_SECONDS):
            threads: int = sum((await self._client.nthreads()).values())
        self.capacity = max(1, threads * _JOBS_A_THREAD)
        return threads

    def _give_up(self, cause: str) -> None:
        if not self._failure.done():
            self._failure.set_result(cause)

    async def _fetch(self, job: Job) -> JobReply | str:
        """The reply, or why there is none."""
        try:
            request = task.OpaquePayload(pickle.dumps(pack(job, self._options, self.locks)))
            key = f"surefoot-{self.locks.suite}-{job.run_id}"
            payload = await self._client.submit(task.perform, request, key=key, retries=0).result()
            reply: JobReply | None = pickle.loads(payload.data)
        except distributed.KilledWorker:
            return "its worker died"
        except distributed.client.FutureCancelledError:
            return _NO_SCHEDULER if self._client.status != "running" else "Dask cancelled it"
        except Exception as error:
            said = job.scenario.secrets.redact(f"{type(error).__name__}: {error}")
            return f"the cluster failed ({excerpt(said, 200)})"
        return reply or "its worker died"

    async def _stop_job(self, job: Job, fetching: asyncio.Task[JobReply | str]) -> JobReply | str:
        """A run that is under way is told to stop, and sends what it knows."""
        with suppress(Exception):
            async with asyncio.timeout(_STOP_SECONDS):
                await self.locks.set_open(self._client, False)
                if await self._withdraw(job) is False:
                    await asyncio.wait([fetching])
        return fetching.result() if fetching.done() else ""

    async def _withdraw(self, job: Job) -> bool | None:
        """Whether the job has not started, and now never will. None if that cannot be told."""
        with suppress(Exception):
            async with asyncio.timeout(_ASK_SECONDS):
                await self.locks.request(self._client, job.run_id, _SUITE)
                first: str = next(iter(await self.locks.requesters(self._client, job.run_id)))
                return first == _SUITE
        return None

    async def _without_reply(self, job: Job, cause: str, code: str) -> Result:
        if await self._withdraw(job):
            result = without_verdict(job.scenario, f"It was not started, as {cause}.", NOT_STARTED)
        else:
            result = lost(job.scenario, f"The run has no verdict, as {cause}.", code)
        return store_unrun(job, result)


@asynccontextmanager
async def cluster_engine(address: str, options: Options) -> AsyncIterator[ClusterEngine]:
    """Raises SetupError before any job is sent."""
    for name in ("distributed", "distributed.client"):  # Dask gives each a level of its own.
        logging.getLogger(name).setLevel(logging.CRITICAL)  # The results say what went wrong.
    client = await _connect(address)
    engine = ClusterEngine(client, options)
    monitoring = None
    try:
        await _inspect(client, engine, address)
        monitoring = asyncio.create_task(engine.monitor())
        yield engine
    finally:
        if monitoring:
            monitoring.cancel()
        await _disconnect(client, engine)


async def _connect(address: str) -> Any:
    try:
        client: Any = distributed.Client(  # type: ignore[no-untyped-call]
            address, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False
        )
        return await asyncio.wait_for(client, 2 * _CONNECT_SECONDS)
    except Exception as error:
        cause = "" if isinstance(error, OSError) else f" ({excerpt(str(error), 200)})"
        raise SetupError(
            f"No Dask scheduler answers at {address}{cause}. Start one with `dask scheduler`, "
            "or correct --scheduler. Nothing was run."
        ) from None


async def _inspect(client: Any, engine: ClusterEngine, address: str) -> None:
    try:
        end = time.monotonic() + _GIVE_UP_SECONDS
        while not await engine.count_threads():
            if time.monotonic() > end:
                raise SetupError(
                    f"The scheduler at {address} has no worker. Start one with "
                    f"`dask worker {address} --nthreads 1`. Nothing was run."
                )
            await asyncio.sleep(_ASK_SECONDS / 4)
        async with asyncio.timeout(_GIVE_UP_SECONDS):
            releases = await client.run(task.release, on_error="return")
            await engine.locks.set_open(client, True)
    except (OSError, distributed.client.ClosedClientError):
        raise SetupError(f"The cluster at {address} stopped answering. Nothing was run.") from None
    ours = task.release()
    for worker, theirs in releases.items():
        if theirs != ours:
            has = f"has Surefoot {theirs}" if isinstance(theirs, str) else "cannot load Surefoot"
            raise SetupError(f"The worker {worker} {has}. Install {ours} there. Nothing was run.")


async def _disconnect(client: Any, engine: ClusterEngine) -> None:
    with suppress(Exception):
        async with asyncio.timeout(_STOP_SECONDS):
            await engine.locks.forget(client)
            await client.run(task.flush_spans, on_error="ignore")
    with suppress(Exception):
        await client.close(timeout=_ASK_SECONDS)
