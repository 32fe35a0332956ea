"""The function that Dask calls. The scheduler imports it too, so it loads nothing else."""

from importlib.metadata import version


class OpaquePayload:
    """Pickled data that Dask neither looks into nor prints. It may hold secrets."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def __sizeof__(self) -> int:
        return len(self.data)


def perform(request: OpaquePayload) -> OpaquePayload:
    from surefoot.runner.suite.remote import run_request

    return OpaquePayload(run_request(request.data))


def release() -> str:
    return version("surefoot")


def flush_spans() -> None:
    from surefoot.traces.collector import flush_collector

    flush_collector()
