import pickle
from decimal import Decimal

import pytest

from surefoot.core.evidence import FileContent, Rows
from surefoot.scenarios.loader import load
from surefoot.tools.state.sql import comparable

LONG = "12345678901234567.89"


def judge(tmp_path, check, evidence):
    path = tmp_path / "s.yaml"
    path.write_text(
        f"url: http://localhost\nvars: {{N: '{LONG}'}}\nsteps: [click: A]\nverify: [{check}]"
    )
    return pickle.loads(pickle.dumps(load(path).verify[0])).judge(evidence, None)


@pytest.mark.parametrize(
    ("written", "cell", "holds"),
    [
        (LONG, Decimal(LONG), True),
        ('"${N:json}"', Decimal(LONG), True),
        ("12345678901234567.88", Decimal(LONG), False),
        ("12345678901234568", Decimal(LONG), False),
        (LONG, Decimal("12345678901234568"), False),
        ("0.1", Decimal("0.10000000000000000001"), False),
        ("0.10000000000000000001", Decimal("0.1"), False),
        ("19.9", Decimal("19.90"), True),
        ("0.10000000000000001", 0.1, True),
    ],
)
def test_a_cell_is_compared_as_exactly_as_it_is_stored(tmp_path, written, cell, holds):
    check = f"{{sql: SELECT 1, database: 'sqlite:///a', rows: [[{written}]]}}"
    finding = judge(tmp_path, check, Rows(((comparable(cell),),)))
    assert finding.holds is holds
    assert str(cell) in finding.seen


@pytest.mark.parametrize(
    ("written", "stored", "holds"),
    [
        (LONG, LONG, True),
        ("1", "1.000000000000000001", False),
        ("0.1", "0.10000000000000001", True),
    ],
)
def test_a_long_decimal_in_json_keeps_its_digits(tmp_path, written, stored, holds):
    check = f"{{file: a, json: [{written}]}}"
    assert judge(tmp_path, check, FileContent(f"[{stored}]")).holds is holds
