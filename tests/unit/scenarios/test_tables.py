import re

import pytest

from surefoot.scenarios.loader import load, load_all
from tests.support.scenario_files import refusal

CLEAN = 'first_name,pin\nZoë,007\n"Lee, Bo",12\n'


def runs(files, table, head="", vars=None, text="${first_name}|${pin}"):
    files.write("people.csv", table if isinstance(table, bytes) else table.encode())
    path = files.scenario(f"type: {{text: '{text}'}}", head=f"each_row: people.csv\n{head}")
    return load_all([path], vars)


def texts(*args, **named):
    return [scenario.steps[0].action.text for scenario in runs(*args, **named)]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        "first_name\tpin\r\nZoë\t007\r\nLee, Bo\t12".encode("utf-16"),
        "sep=;\nfirst_name;pin\nZoë;007\nLee, Bo;12\n",
        'PIN;First Name:;\n="007";Zoë;\n;;\n12;Lee, Bo;\n',
        f"People, as of May,\nmade by, the office\n,\n{CLEAN}\n\n",
        ',first_name , pin\n,Zoë , 007\n, "Lee, Bo" , 12\n',
        f"{CLEAN}first_name,pin\n",
        f"{CLEAN}\ufefffirst_name,pin\n",
        f"{CLEAN}Total,19\n",
    ],
    ids=range(11),
)
def test_a_table_as_spreadsheets_save_it_gives_one_run_a_row(files, saved):
    assert texts(files, saved) == ["Zoë|007", "Lee, Bo|12"]


def test_a_cell_is_only_text(files):
    table = 'first_name,pin\n"a ""b"" ${c}\nd",=1+1\nTotal,5\n'
    assert texts(files, table) == ['a "b" ${c}\nd|=1+1', "Total|5"]


def test_a_row_that_only_resembles_the_header_is_run(files):
    assert texts(files, "First Name,PIN\nfirst-name,pin\nAl,1\n") == ["first-name|pin", "Al|1"]


def test_a_row_beats_vars_and_the_caller_beats_a_row(files):
    assert texts(files, CLEAN, "vars: {first_name: x}", {"pin": "1"}) == ["Zoë|1", "Lee, Bo|1"]
    assert texts(files, "first_name,pin\nAl,\n", text="${pin:-none}") == ["none"]


def test_each_run_has_its_own_name_and_secret(files):
    assert [run.name for run in runs(files, CLEAN)] == ["s (row 1)", "s (row 2)"]
    named = runs(files, f"{CLEAN}Zoë,3\n", "name: Add ${first_name}\nsecrets: [pin]")
    assert [run.name for run in named] == ["Add Zoë (row 1)", "Add Lee, Bo", "Add Zoë (row 3)"]
    assert [run.secrets.values["pin"] for run in named] == ["007", "12", "3"]


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ("first_name,code\nAl,1\n", 'people.csv has no column "pin"'),
        ("first_name,pin\n", "nothing would run"),
        (f"{CLEAN}Lee, Bo,3\n", "people.csv:4: the number of cells differs"),
        (f"{CLEAN}Al\n", "people.csv:4: the number of cells differs"),
        (f'{CLEAN}"Al,3\nBo,4\n', "people.csv:4: this is not CSV"),
        ("first_name,pin,PIN\nAl,1,2\n", 'people.csv:1: two columns are named "pin"'),
        ("first_name,pin\n,(kg)\nAl,1\n", "people.csv:2: this row looks like units"),
        (b"PK\x03\x04\x14\0\0\0", "Save the sheet as CSV"),
        ("first_name,pin\n" + "a,1\n" * 10_001, "more than 10,000 rows"),
    ],
    ids=range(9),
)
def test_a_broken_table_is_refused_before_any_run(files, table, cause):
    assert cause in refusal(runs, files, table)


def test_a_row_that_breaks_the_scenario_is_named(files):
    files.write("people.csv", "who,note\nAl,a\n,b\n")
    path = files.scenario("click: ${who}", head="each_row: people.csv")
    assert "people.csv:3" in refusal(load_all, [path])
    assert "run it as a suite" in refusal(load, path)


@pytest.mark.parametrize(
    ("table", "lines"),
    [
        (CLEAN, []),
        ("first_name,pin\nAcme,5\nTotal,5\n", [3]),
        (f"People,\n\nof May,\n{CLEAN}first_name,pin\nAl,1\nSum,20\n", [1, 3, 7, 9]),
    ],
)
def test_each_row_that_is_passed_over_is_named(files, table, lines):
    notes = " ".join(note for run in runs(files, table) for note in run.notes)
    assert list(map(int, re.findall(r"people.csv:(\d+) was not run", notes))) == lines


@pytest.mark.parametrize("units", ["-,-", "-,kg", "(–),[%]", "---,---"])
def test_a_row_of_units_with_dashes_is_not_run_as_data(files, units):
    table = f"first_name,pin\n{units}\nAl,1\n"
    assert "people.csv:2: this row looks like units" in refusal(runs, files, table)


def test_a_dash_beside_data_is_data(files):
    assert texts(files, "first_name,pin\nAl,-\n-,-\n") == ["Al|-", "-|-"]


@pytest.mark.parametrize("name", ["José", "Núñez", "Çà et là", "£12"])
@pytest.mark.parametrize("end", [b"", b"\x1a"])
def test_a_short_table_in_windows_1252_is_read_as_that_and_says_so(files, name, end):
    [run] = runs(files, f"first_name,pin\n{name},1\n".encode("cp1252") + end)
    assert run.steps[0].action.text == f"{name}|1"
    assert "read as Windows-1252" in run.notes[0]
