"""A program written against release 1.0.0, which uses each of its public names and keywords.

It must pass unchanged with every later release.
"""

from dataclasses import astuple
from decimal import Decimal
from fractions import Fraction

import pytest

import safesquares as ss

CONTROL = {"threads": 1, "method": "auto", "max_memory": "512M", "force": False}
BOARD = CONTROL | {"k": 2, "own_cell": "unsafe", "torus": False}
MODEL = BOARD | {"placement": "distinct"}


@pytest.mark.parametrize("pieces", [{"p": 3}, {"d": 1}])
def test_one_board(pieces):
    asked = MODEL | pieces | {"piece": "rook", "n": 3}
    assert ss.mean(**asked, count=True, covered=True) == Fraction(60, 7)
    assert ss.mean_decimal(**asked, digits=3, count=False, covered=False) == Decimal("0.0476")
    assert ss.safe_probability(**asked, cell=(1, 1)) == Fraction(1, 21)
    assert ss.variance(**asked, count=False) == Fraction(4, 1323)
    assert ss.variance_decimal(**asked, digits=3, count=True) == Decimal("0.245")
    assert ss.distribution(**asked) == {0: 48, 1: 36}
    sample = ss.simulate(**asked, trials=100, seed=7)
    assert 0 < sample.mean < 1 / 9
    estimates = {"mean": sample.mean, "standard_error": sample.standard_error, "variance": sample.variance}
    assert sample == ss.Simulation(trials=100, seed=7, **estimates)
    found = ss.search(goal="safest", **asked)
    assert found == ss.SearchResult(p=3, safe=1, placements=36, classes=6, proven=True, witness=found.witness)
    assert [len(cell) for cell in found.witness] == [2, 2, 2]


def test_attackers_and_searches():
    assert ss.census(piece="rook", n=(3, 4), **BOARD) == {6: 12}
    assert ss.attackers(piece="queen", n=3, cell=[2, 2], **BOARD) == 9
    assert astuple(ss.search("dominating", "queen", n=5))[:3] == (3, 0, 186)
    assert astuple(ss.search("peaceful", "queen", n=8))[:5] == (8, None, 92, 12, True)


def test_limits():
    form = ss.ClosedForm(terms=[(1, -2)])
    limit = ss.limit(piece="rook", d=1, digits=5, **MODEL)
    assert limit == ss.Limit(exact=form, decimal=Decimal("0.13534"))
    assert (form.terms[0].coefficient, form.terms[0].exponent) == (1, -2)
    assert form.to_decimal(digits=5) == limit.decimal
    assert float(form) == float(limit) == pytest.approx(0.1353352832)
    assert str(form) == str(form.to_sympy()) == str(limit.to_sympy()) == "exp(-2)"
    assert "e^{" in form.latex()
    terms = ss.expansion(piece="rook", terms=1, d=1, **MODEL)
    assert terms[0] == ss.ExpansionTerm(order=0, n_class="all", coefficient=form)
    assert ss.converge(piece="rook", n=[10], d=1, digits=5, **MODEL)[0]["limit"] == limit.decimal


def test_tables(tmp_path):
    table = ss.table("mean", "rook", n=range(2, 4), columns=["n", "exact"], decimal_only=False)
    rows = [(2, Fraction(0)), (3, Fraction(1, 21))]
    assert table == ss.Table(columns=["n", "exact"], rows=rows, notes=[], outcome="done", drawings=[])
    assert (table.columns, table.notes, table.outcome, len(table)) == (("n", "exact"), (), "done", 2)
    assert table.column(name="n") == [row["n"] for row in table] == [2, 3]
    assert table.format(name="csv") == "n,exact\n2,0\n3,1/21\n"
    assert ss.Table.concat(parts=[table[:1], table[1:]]) == table
    assert ss.plot(tmp_path / "a.svg", "mean", "rook", n="2,3", columns="n,exact") == table
    assert ss.Interrupted(table=table).table == table
    assert ss.table("limit", ss.PAPER_PIECES[:1]).column("piece") == ["line-rook"]
    assert isinstance(ss.__version__, str)


def test_claims(root):
    verdicts = ss.check(path=root / "tests/compatibility/files/encoded-utf-8-bom.csv", **CONTROL)
    assert isinstance(verdicts, ss.Verdicts)
    assert verdicts.column("verdict") == ["holds", "holds", "fails", "undecided"]
    assert not verdicts
    assert ss.verify("eq-4.5", **CONTROL)


def test_errors():
    assert issubclass(ss.Interrupted, KeyboardInterrupt)
    for kind, base in [
        (ss.InputError, ValueError),
        (ss.IoError, OSError),
        (ss.InternalError, RuntimeError),
        (ss.TooLargeError, Exception),
    ]:
        assert issubclass(kind, ss.Error)
        assert issubclass(kind, base)
    with pytest.raises(ss.InputError):
        ss.mean("rok", n=8)
    with pytest.raises(ss.TooLargeError):
        ss.distribution("queen", n=1000)
    with pytest.raises(ss.IoError):
        ss.check("missing.csv")
