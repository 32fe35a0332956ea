"""The function that Dask calls. The scheduler imports it too, so it loads nothing else."""

from importlib.metadata import version


class OpaquePayload:
    """Pickled data that Dask neither looks into nor prints. It may hold secrets."""

    def __init__(self, data: bytes) -> None:
        self.data = data

    def __sizeof__(self) -> int:
        return len(self.data)


def perform(order: OpaquePayload) -> OpaquePayload:
    from surefoot.runner.suite.remote import carry_out

    return OpaquePayload(carry_out(order.data))


def release() -> str:
    return version("surefoot")


def flush_spans() -> None:
    from surefoot.traces.collector import flush_collector

    flush_collector()
