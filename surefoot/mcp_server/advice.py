"""Advice that was written for the command line, put so that a client can follow it."""

import re
from typing import Any

_ASK = "ask the person who starts the server to"
_REWORDINGS = {
    r"`surefoot look URL` lists what a page offers": "`look` shows what the page offers",
    r"Pass --var \w+=VALUE, or set it under vars or in the environment": "Set it under `vars`",
    r" Use --frames exact for a true picture\.": "",
    r"Run with --heal to have it repaired\. ": "",
    r"Run with `--observer pixels`": f"For that, {_ASK} choose that observer",
    r"record it with --update-baseline": f"{_ASK} record it",
    r"run it as a suite: with `surefoot run`, or with pytest as a \S+ file": "it is a suite",
    r"Run (?=`(?:surefoot|pip) )": f"For that, {_ASK} run ",
    r"--viewport(?= is)": "`viewports`",
    r"--max-routes\b": "`max_routes`",
    r"--(depth|exclude|baseline|allow(?= needs))\b": r"`\1`",
}
_OUR_SENTENCES = ("advice", "reason", "seen")


def for_client(text: str) -> str:
    for pattern, rewording in _REWORDINGS.items():
        text = re.sub(pattern, rewording, text)
    return text


def data_for_client(data: Any, key: str = "") -> Any:
    if isinstance(data, dict):
        return {name: data_for_client(value, name) for name, value in data.items()}
    if isinstance(data, list | tuple):
        return [data_for_client(value) for value in data]
    return for_client(data) if isinstance(data, str) and key in _OUR_SENTENCES else data
