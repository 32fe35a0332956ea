"""Scripted agents, which act only on references that their server gave, and count what it said."""

import asyncio
import re
import time
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from benchmarks.mcp_view.tasks import PASSWORD

DRAW_SECONDS = 60
FIELD_TYPES = {"type": "textbox", "turn_on": "checkbox"}


class TaskError(Exception):
    """A fact or a target was not there, or a call failed."""


class StaleReferenceError(TaskError):
    pass


@dataclass
class Transcript:
    calls: int = 0
    characters: int = 0
    answers: list = field(default_factory=list)
    """Those since the page was last replaced."""
    log: list = field(default_factory=list)

    def add(self, call, answer):
        self.calls += 1
        self.characters += len(answer)
        self.answers.append(answer)
        self.log.append(f">>> {call}\n{answer}")

    def after(self, pattern):
        """What follows the pattern, in the latest answer that has it."""
        found = filter(None, (re.search(pattern, answer) for answer in reversed(self.answers)))
        return next((it.string[it.end() :] for it in found), None)


def words_of(step):
    quoted = re.search(r'"([^"]+)', step.pattern)
    return step.words or (quoted[1] if quoted else step.pattern)


def peer_pattern_of(step):
    """Playwright's server leaves a control's name out where a line below it has that text."""
    named = re.fullmatch(r'(\w+) "([^"]+)"?', step.pattern)
    if step.peer_pattern or not named:
        return step.peer_pattern or step.pattern
    return rf"(?m){step.pattern}|^( *)- {named[1]}(?= \[.*:\n(?:\1 .*\n)*?\1 .*: {named[2]})"


async def call(client, tool, arguments):
    reply = await client.call_tool(tool, arguments)
    return reply.content[0].text, reply.is_error


class SurefootAgent:
    """It looks only when `act` has not told it enough. Every call counts."""

    def __init__(self, client):
        self.client, self.transcript = client, Transcript()

    async def do(self, url, keys, steps):
        await self._call("open", url=url, verify=keys.pop("verify"), options=keys)
        for step in steps:
            await self._step(step)
        if not (verdict := await self._call("finish")).startswith("PASSED"):
            raise TaskError(verdict)

    async def _step(self, step):
        if step.action == "press":
            await self._call("act", step={"press": step.value})
            return
        if self.transcript.after(step.pattern) is None:
            await self._call("look", containing=words_of(step))
        if (rest := self.transcript.after(step.pattern)) is None:
            await self._call("act", step={"wait": {"visible": words_of(step)}, "within": 60})
        if (rest := self.transcript.after(step.pattern)) is None:
            raise TaskError(f"{step.pattern} was not told")
        if step.action != "know":
            ref = re.search(r"\[(ref_\d+)\]", rest)[1]
            given = {
                "type": {"into": ref, "text": step.value},
                "select": {"from": ref, "option": step.value},
            }
            await self._call("act", step={step.action: given.get(step.action, ref), "within": 20})

    async def _call(self, tool, **arguments):
        answer, failed = await call(self.client, tool, arguments)
        if re.search("^Page: ", answer, re.M) and tool != "look" and "New or changed" not in answer:
            self.transcript.answers.clear()
        self.transcript.add(f"{tool} {arguments}", answer)
        if failed:
            raise TaskError(answer)
        return answer


class PlaywrightAgent:
    """It takes a snapshot only when its last one lacks what it needs, and fills fields together.

    Waiting for an app to draw is free: of the snapshots that it takes meanwhile, one counts.
    So is a call with a reference that has gone stale.
    """

    def __init__(self, client, password):
        self.client, self.password = client, password
        self.transcript = Transcript()
        self.searching = Transcript()
        """The same task, had it known each word beforehand and used `browser_find`."""
        self._url = None

    async def do(self, url, steps):
        await self._call("browser_navigate", url=url)
        for is_field, run in groupby(steps, lambda step: step.action in FIELD_TYPES):
            group = list(run)
            singly = [partial(self._step, step) for step in group]
            for make in [partial(self._fill, group)] if is_field else singly:
                try:
                    await make()
                except StaleReferenceError:
                    self.transcript.answers.clear()
                    await make()

    async def _fill(self, steps):
        fields = []
        for step in steps:
            value = step.value.replace(PASSWORD, self.password) or "true"
            kind, ref = FIELD_TYPES[step.action], await self._ref(step)
            fields.append({"target": ref, "name": words_of(step), "type": kind, "value": value})
        await self._call("browser_fill_form", fields=fields)

    async def _step(self, step):
        if step.action == "press":
            await self._call("browser_press_key", key=step.value)
        elif step.action == "know":
            await self._read(step)
        elif step.action == "select":
            ref = await self._ref(step)
            await self._call("browser_select_option", target=ref, values=[step.value])
        else:
            await self._call("browser_click", target=await self._ref(step))

    async def _ref(self, step):
        return re.search(r"\[ref=(\w+)\]", await self._read(step))[1]

    async def _read(self, step):
        pattern, end = peer_pattern_of(step), time.monotonic() + DRAW_SECONDS
        if self.transcript.after(pattern) is None:
            while not re.search(
                pattern, answer := (await call(self.client, "browser_snapshot", {}))[0]
            ):
                if time.monotonic() > end:
                    self.transcript.log.append(answer)
                    raise TaskError(f"{pattern} was not told")
                await asyncio.sleep(1)
            self.transcript.answers.clear()
            self.transcript.add("browser_snapshot", answer)
            self.searching.answers.clear()
        if self.searching.after(pattern) is None:
            found, _ = await call(self.client, "browser_find", {"text": words_of(step)})
            self.searching.add("browser_find", found)
        return self.transcript.after(pattern)

    async def _call(self, tool, **arguments):
        answer, failed = await call(self.client, tool, arguments)
        if failed and "not found in the current page snapshot" in answer:
            raise StaleReferenceError(answer)
        url = re.search("^- Page URL: ([^#\n]*)", answer, re.M)
        for transcript in (self.transcript, self.searching):
            known = [] if url and url[1] != self._url else list(transcript.answers)
            transcript.add(f"{tool} {arguments}", answer)
            transcript.answers = known
        self._url = url[1] if url else self._url
        if failed:
            raise TaskError(answer)
