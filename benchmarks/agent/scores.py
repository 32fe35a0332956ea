"""What the checks found, beside what the model claimed."""

import re
from pathlib import Path

from surefoot.traces.store import read_run

COLUMNS = (
    *("Goals", "Runs", "Verified", "Claimed", "Claimed, not verified", "Errors"),
    *("Calls", "Tokens in", "Tokens out", "Seconds"),
)


def episode(task, result):
    turns = read_run(Path(result.trace)).turns
    last_words = turns[-1].said if turns and not turns[-1].calls else ""
    usage = result.usage.model_dump() if result.usage else {}
    return {
        "task": task,
        "verdict": result.verdict,
        "claimed": bool(re.match(r"\W*done\b", last_words, re.IGNORECASE)),
        "lastWords": last_words,
        "reason": result.reason,
        **{key: usage.get(key, 0) for key in ("calls", "inputTokens", "outputTokens")},
        "seconds": result.duration_ms / 1000,
        "trace": result.trace,
    }


def rows(episodes):
    """One for each app, and their sum."""
    groups = {}
    for it in episodes:
        groups.setdefault(it["task"].partition("/")[0], []).append(it)
    return [_row(name, group) for name, group in {**groups, "all": episodes}.items()]


def _row(name, episodes):
    return (
        name,
        len(episodes),
        sum(it["verdict"] == "passed" for it in episodes),
        sum(it["claimed"] for it in episodes),
        sum(it["claimed"] and it["verdict"] != "passed" for it in episodes),
        sum(it["verdict"] == "error" for it in episodes),
        *(sum(it[key] for it in episodes) for key in ("calls", "inputTokens", "outputTokens")),
        round(sum(it["seconds"] for it in episodes)),
    )
