"""A program written against release 1.1.0, which uses the names and keywords that it added.

It must pass unchanged with every later release.
"""

import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

import safesquares as ss


def results():
    """Release 1.1.0 pickled these."""
    return {
        "means": ss.table("mean", "queen", n=range(3, 6), digits=5),
        "limits": ss.table("limit", "bishop", terms=1),
        "formulas": ss.table("formula", "peaceful", "queen", p=2),
        "limit": ss.limit("bishop", shape=(1, 2)),
        "expansion": ss.expansion("rook", terms=1),
        "formula": ss.formula("attackers-max", "nightrider"),
        "formula in d": ss.formula("limit", "bishop"),
        "search": ss.search("dominating", "queen", n=1),
        "placement": ss.place("rook", n=8, at=["a1", (2, 2)]),
        "simulation": ss.simulate("rook", n=4, p=1, trials=5),
        "tours": ss.tours("knight", n=1, open=True),
        "tilings": ss.tilings("domino", n=(1, 2)),
        "rectangles": ss.rectangles(n=8),
    }


def test_its_pickles_equal_todays_results(root):
    assert pickle.loads((root / "tests/compatibility/1.1.0/files/results.pickle").read_bytes()) == results()


def test_armies_coins_and_predicates():
    assert ss.mean({"rook": 3}, n=3, blocking=True) == Fraction(1, 21)
    assert ss.mean({"rook": 1, "line-queen": 0}, n=3) == Fraction(4, 9)
    assert ss.mean("rook", n=3, coin="1/2") == Fraction(1, 32)
    assert ss.mean("rook", n=3, p=1, given_empty=True) == Fraction(1, 2)
    assert ss.mean(lambda step: step[0] == 0, n=3, p=3) == Fraction(1, 21)


def test_searches_and_placements():
    assert ss.search("peaceful", "king", n=4, most=True, count=True, classify=False).placements == 79
    assert ss.search("peaceful", "rook", n=2, p="any").placements == 7
    found = ss.search("dominating", "queen", n=5, count=False, time_limit=600)
    assert (found.p, found.lower, found.upper, found.placements, found.proven) == (3, 3, 3, None, True)
    assert ss.placements("peaceful", "queen", n=4, classes=True) == [((1, 2), (2, 4), (3, 1), (4, 3))]
    placed = ss.place("rook", n=8, k=2, at="a1,b2", blocking=False)
    assert (placed.safe, placed.peaceful, placed.witness) == (36, True, ((1, 1), (2, 2)))
    assert ss.simulate_samples("rook", n=4, p=1, trials=3, seed=2) == [9, 9, 9]
    assert ss.simulate("rook", n=4, p=1).skewness is None


def test_puzzles():
    tours = ss.tours("knight", n=5, k=2, open=True, start="c3", count=True)
    assert (tours.tours, tours.directed, tours.closed, tours.sides) == (64, 64, False, (5, 5))
    assert tours.witness[0] == (3, 3)
    assert ss.tours("knight", n=5, without=["c3"], count=False).tours is None
    assert ss.tilings("tetrominoes", n=4, repeat=True).tilings == 117
    mutilated = ss.tilings("domino", n=8, without=["a1", (8, 8)])
    assert (mutilated.tilings, mutilated.classes, mutilated.witness) == (0, 0, ())
    assert mutilated.reason
    assert ss.rectangles(n=8, k=2) == ss.Rectangles(squares=204, rectangles=1296)


def test_limits_values_and_formulas():
    assert ss.limit("bishop", of="variance", digits=3).decimal == Decimal("0.0362")
    assert ss.limit("bishop", shape=(1, 2), digits=4).decimal == Decimal("0.1987")
    assert ss.converge("rook", n=[3], of="variance").column("n") == [3]
    assert ss.value("attackers", "queen", n=3, cell="b2") == 9
    assert ss.value("limit", "bishop") == ss.ClosedForm([(2, -2)])
    formula = ss.formula("attackers-max", "nightrider", k=2)
    rows = [(row.residue, row.modulus, row.start, row.text) for row in formula]
    assert rows == [(0, 2, 1, "2*n - 3"), (1, 2, 4, "2*n - 1")]
    assert ss.formula("peaceful", "queen", p=2).to_sympy().subs("n", 8) == 1288


@pytest.mark.parametrize(("value", "holds"), [("0.047619047619048", True), ("0.0476191", False)])
def test_claims(tmp_path, value, holds):
    (tmp_path / "claims.csv").write_text(f"n,value\n3,{value}\n")
    assert bool(ss.check(tmp_path / "claims.csv", tolerance="1e-9", set={"piece": "rook"})) is holds
