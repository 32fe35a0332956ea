"""The page of `surefoot explore`: its findings, the states that it reached, and what it left."""

from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from urllib.parse import quote

from surefoot.core.exploration import ExploreReport, Finding, ReachedState
from surefoot.core.text import excerpt
from surefoot.traces.summary import counted
from surefoot.traces.viewer.page import plain_page

_MOST_DRAWN = 120
_WIDTH, _HEIGHT, _COLUMN, _ROW = 190, 44, 250, 58


def explore_page(report: ExploreReport) -> str:
    found, actions = (
        counted(len(report.findings), "finding"),
        counted(len(report.actions), "action"),
    )
    unused = (f"{it.control} at {it.place}: {it.reason}" for it in report.unused)
    sections = [
        f"<h1>{found} at {escape(report.url)}</h1><p>{actions}, with the seed {report.seed}.</p>",
        *map(_finding, report.findings),
        _list("Seen once, and in no replay", report.unconfirmed),
        f"<section><h2>{counted(len(report.states), 'state')}</h2>{_graph(report)}</section>",
        _list("Controls that were never used", unused),
        _list("Held back", report.held_back),
    ]
    return plain_page(f"Exploring {report.url}", "".join(sections), "explore.css")


def _finding(finding: Finding) -> str:
    folder = escape(quote(finding.trace or ""))
    steps = "".join(f"<li>{escape(excerpt(step))}</li>" for step in finding.steps)
    return (
        f'<section class="finding"><h2>{escape(finding.reason)}</h2>'
        + (f"<ol>{steps}</ol>" if steps else "<p>As the first page loads.</p>")
        + f'<p><a href="{folder}index.html">Trace</a> · '
        + f'<a href="{folder}scenario.yaml">Scenario</a> · from state {finding.state}</p></section>'
    )


def _list(heading: str, lines: Iterable[str]) -> str:
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return items and f"<section><h2>{heading}</h2><ul>{items}</ul></section>"


def _graph(report: ExploreReport) -> str:
    """A column for each distance from the first page. Ways back are left out."""
    faulty = {finding.state for finding in report.findings}
    drawn = sorted(report.states, key=lambda it: it.number not in faulty)[:_MOST_DRAWN]
    drawn.sort(key=lambda it: (it.place, it.number))
    rows: Counter[int] = Counter()
    places = {}
    for state in drawn:
        places[state.number] = state.depth * _COLUMN + 1, rows[state.depth] * _ROW + 1
        rows[state.depth] += 1
    width, height = (max(rows, default=0) + 1) * _COLUMN, max(rows.values(), default=0) * _ROW
    shapes = [*_lines(drawn, places), *(_box(it, *places[it.number], faulty) for it in drawn)]
    more = len(report.states) - len(drawn)
    return (
        f'<div class="graph"><svg width="{width}" height="{height}">{"".join(shapes)}</svg></div>'
        + (f"<p>{more} more are in explore.json.</p>" if more else "")
    )


def _lines(states: list[ReachedState], places: dict[int, tuple[int, int]]) -> Iterator[str]:
    for state in states:
        left, top = places[state.number]
        x, y = left + _WIDTH, top + _HEIGHT // 2
        for to_x, to_top in (places[number] for number in state.leads_to if number in places):
            if to_x > left:
                middle, to_y = (x + to_x) // 2, to_top + _HEIGHT // 2
                yield f'<path d="M{x} {y}C{middle} {y} {middle} {to_y} {to_x} {to_y}"/>'


def _box(state: ReachedState, x: int, y: int, faulty: set[int]) -> str:
    heading = escape(excerpt(f"{state.number}. {state.heading}", 26))
    return (
        f'<g class="{"faulty" if state.number in faulty else "state"}" '
        f'transform="translate({x} {y})"><rect width="{_WIDTH}" height="{_HEIGHT}" rx="6"/>'
        f'<text x="10" y="18">{heading}</text>'
        f'<text x="10" y="35" class="place">{escape(excerpt(state.place, 28))}</text></g>'
    )
