"""A table's cells, as the terminal and the page both show them."""

from surefoot.lab.scores import ScoreRow, Share, Table

COLUMNS = (
    "Bot",
    "Finished",
    "Failed silently",
    "Failed and said so",
    "Mean time",
    "Unchanged page",
)
_MOST_COUNTED = 200
"""Up to this many runs, counts say more than percentages."""


def has_intervals(table: Table) -> bool:
    return table.runs > _MOST_COUNTED


def caption(table: Table) -> str:
    moved = table.rows[0].finished.of
    intervals = " Under each figure is its 95% confidence interval." if has_intervals(table) else ""
    return (
        f"Seed {table.seed}. A control was moved in {moved:,} of {table.runs:,}, and the last "
        f"column is for the rest.{intervals}"
    )


def cells(table: Table, row: ScoreRow) -> list[tuple[str, str]]:
    """Each figure, and its interval if the table shows them."""
    shares = (row.finished, row.failed_silently, row.failed_and_said_so)
    time, unchanged = row.seconds, row.unchanged_finished
    if not has_intervals(table):
        figures = (*(str(s.count) for s in shares), f"{time.value:.2f} s")
        return [(text, "") for text in (*figures, f"{unchanged.count}/{unchanged.of}")]
    timed = f"{time.value:.2f} s", f"{time.low:.2f}–{time.high:.2f}"
    return [*map(_percentage, shares), timed, _percentage(unchanged)]


def _percentage(share: Share) -> tuple[str, str]:
    return f"{share.rate:.2%}", f"{100 * share.low:.1f}–{100 * share.high:.1f}"
