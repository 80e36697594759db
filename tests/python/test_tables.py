"""Tables are the program's, and results travel."""

import math
import pickle
import subprocess
import sys
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import safesquares as ss

REQUESTS = [
    ("mean all -k 2,3 -n 1..4", {"k": [2, 3], "n": range(1, 5)}),
    ("mean rook -n 30 -p 1,500 --count --digits 2", {"n": 30, "p": [1, 500], "count": True, "digits": 2}),
    ("variance knight -n 4x5 -p 3 --decimal-only", {"n": [(4, 5)], "p": 3, "decimal_only": True}),
    ("census queen -n 4 --by ring", {"n": 4, "by": "ring"}),
    ("limit bishop -k 2,3 --terms 1", {"k": [2, 3], "terms": 1}),
    ("converge bishop -n 4,8,16", {"n": [4, 8, 16]}),
    ("distribution queen -n 4", {"n": 4}),
    ("search safest queen -n 4,5", {"n": [4, 5]}),
    ("lemma -k 2 -m 1 -a 2 -b 0 -c 2 -d 1 -n 10", {"k": 2, "m": 1, "a": 2, "b": 0, "c": 2, "d": 1, "n": 10}),
    ("pieces", {}),
    ("simulate queen -n 5 --trials 100", {"n": 5, "trials": 100}),
]


@pytest.mark.parametrize("name", ["text", "csv", "json", "markdown", "latex", "gp"])
@pytest.mark.parametrize(("words", "options"), REQUESTS)
def test_a_pickled_table_prints_as_the_program_does(program, words, options, name):
    table = pickle.loads(pickle.dumps(ss.table(*words.partition(" -")[0].split(), **options)))
    assert table.format(name) == program(f"{words} --format {name}")


def test_rows_hold_numbers():
    table = ss.table("mean", "rook", n=[1, 3], digits=3)
    assert len(table) == 2
    assert table[1] == {
        "quantity": "mean",
        "piece": "line-rook",
        "k": 2,
        "n": 3,
        "p": 3,
        "model": "paper",
        "exact": Fraction(1, 21),
        "decimal": Decimal("0.0476"),
    }
    assert list(table) == [table[0], table[1]]
    assert ss.Table.concat([table[:1], table[1:]]) == table != table[:1]
    with pytest.raises(ss.InputError, match="same columns"):
        ss.Table.concat([table, ss.table("pieces")])


def test_an_expectation_sets_the_outcome():
    right, wrong = (ss.table("mean", "rook", n=3, expect=Fraction(1, x)) for x in (21, 22))
    assert (right.outcome, wrong.outcome) == ("done", "failed")
    assert "1/21" in " ".join(wrong.notes)
    assert ss.Table.concat([right, wrong]).outcome == "failed"


def test_a_table_is_true_only_if_its_claims_hold(tmp_path):
    right = ss.table("mean", "rook", n=3, expect="1/21")
    assert right
    assert not right[:0]
    assert not ss.table("mean", "queen", n=8, expect=1)
    assert not ss.Table(["x"], [(1,)], outcome="undecided")
    (tmp_path / "claims.csv").write_text("piece,n,value\nqueen,8,1/2\n")
    assert not ss.Table.concat([ss.check(tmp_path / "claims.csv")])


@pytest.mark.parametrize(("kind", "error"), [(float, 1e-13), (np.float32, 1e-4)])
def test_a_float_claims_only_the_digits_that_it_keeps(kind, error):
    for piece in ss.PAPER_PIECES:
        for n in range(4, 40):
            value = float(ss.mean(piece, n=n))
            assert ss.table("mean", piece, n=n, expect=kind(value))
            assert not ss.table("mean", piece, n=n, expect=kind(value * (1 + error)))


def test_a_column_has_one_type():
    for table, column, kind in [
        (ss.table("mean", "rook", n=[2, 3]), "exact", Fraction),
        (ss.table("distribution", "rook", n=[2, 3]), "probability", Fraction),
        (ss.table("limit", "rook", d=[0, 0.5]), "d", Fraction),
        (ss.table("limit", "rook", d=[0, 0.5]), "exact", ss.ClosedForm),
    ]:
        assert set(map(type, table.column(column))) == {kind}


def test_an_expectation_may_be_a_decimal_or_a_closed_form():
    # 1/21 = 0.047619...
    for expect, outcome in [(0.0476, "done"), (Decimal("0.04762"), "done"), (Decimal("0.04760"), "failed")]:
        assert ss.table("mean", "rook", n=3, expect=expect).outcome == outcome
    assert ss.table("limit", "bishop", expect=ss.ClosedForm([(2, -2)])).outcome == "done"
    assert ss.table("limit", "bishop", expect=ss.ClosedForm([(2, -2), (1, -200)])).outcome == "failed"


def test_verdicts_print_as_the_program_does(program, root):
    path = root / "tests/reference/limits.csv"
    assert pickle.loads(pickle.dumps(ss.check(path))).format("csv") == program(f"check {path} --format csv")


def test_a_table_with_a_long_fraction_pickles_and_prints_without_a_gcd(monkeypatch):
    table = ss.table("mean", "rook", n=7, p=10_000, placement="independent", columns=["exact"])
    expected = Fraction(36, 49) ** 10_000
    monkeypatch.delattr(math, "gcd")
    copy = pickle.loads(pickle.dumps(table))
    assert copy[0]["exact"] == expected
    assert len(repr(copy)) > 30_000


def test_plot_draws_a_picture(tmp_path):
    table = ss.plot(tmp_path / "queen.svg", "census", "queen", n=8)
    assert table == ss.table("census", "queen", n=8)
    assert "<svg" in (tmp_path / "queen.svg").read_text()


def test_the_dask_example_writes_the_programs_csv(program, root, tmp_path):
    example = [sys.executable, root / "examples/dask_table.py", "-k", "2", "3", "-n", "2", "12"]
    subprocess.run([*example, "-o", tmp_path / "means.csv"], check=True, timeout=300)
    assert (tmp_path / "means.csv").read_bytes().decode() == program("mean all -k 2,3 -n 2..12 --format csv")


def test_a_table_counts_against_the_memory(tmp_path):
    with pytest.raises(ss.TooLargeError, match="keeping a table"):
        ss.table("census", "queen", n=5000, by="cell", max_memory="16G")
    with pytest.raises(ss.TooLargeError, match="keeping a table"):
        ss.plot(tmp_path / "a.svg", "census", "queen", n=500, by="cell", max_memory="100M")
    assert len(ss.table("census", "queen", n=50, by="cell", max_memory="10M")) == 2500
