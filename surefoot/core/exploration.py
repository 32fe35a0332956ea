"""What `surefoot explore` found. These models are stored: add fields, and never change one."""

from surefoot.core.results import Record


class Finding(Record):
    reason: str
    scenario: str
    """An absolute path. It fails while the fault is there."""
    steps: tuple[str, ...] = ()
    state: int = 0
    """The number of the state from which it was first seen."""
    trace: str | None = None


class ReachedState(Record):
    number: int
    place: str
    heading: str
    depth: int
    """How many moves from the first page, by the shortest way that was taken."""
    leads_to: tuple[int, ...] = ()


class UnusedControl(Record):
    control: str
    place: str
    reason: str


class ExploreReport(Record):
    format: int = 1
    url: str
    seed: int
    findings: tuple[Finding, ...] = ()
    unconfirmed: tuple[str, ...] = ()
    """Faults that were seen once, and that no replay showed."""
    held_back: tuple[str, ...] = ()
    states: tuple[ReachedState, ...] = ()
    unused: tuple[UnusedControl, ...] = ()
    actions: tuple[str, ...] = ()
    """In the order in which they were taken, without the replays."""
