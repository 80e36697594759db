"""Armies of several kinds of piece."""

from fractions import Fraction

import pytest

import safesquares as ss


def test_an_army_is_a_mapping_or_text():
    army = {"rook": 2, "bishop": 1, "knight": 1}
    assert ss.mean(army, n=(4, 5)) == ss.mean("rook=2,bishop=1,knight=1", n=(4, 5)) == Fraction(12097, 58140)
    assert ss.table("mean", army=army, n=[(4, 5)], blocking=True)[0]["exact"] == Fraction(23879, 96900)
    assert ss.limit({"rook": "n/2", "rider:1": "n/2"}).exact == ss.limit("rook").exact


def test_coins_and_empty_cells():
    assert ss.mean("rook", n=3, coin=0.5) == Fraction(1, 32)
    assert ss.mean("king", n=8, p=2, given_empty=True) == Fraction(1193, 1488)


def test_advice_names_keywords():
    with pytest.raises(ss.TooLargeError, match=r"mean_decimal.* n=\d") as refusal:
        ss.mean("queen", n=10**12)
    assert "--" not in str(refusal.value)


def test_check_takes_a_tolerance(tmp_path):
    claims = tmp_path / "claims.csv"
    claims.write_text("piece,n,value\nrook,3,0.047619047619047650\n")
    assert not ss.check(claims)
    assert ss.check(claims, tolerance=1e-12)


def test_a_witness_comes_kind_by_kind_and_is_read_back():
    army = {"rook": 1, "knight": 2}
    found = ss.search("safest", army, n=4, blocking=True)
    assert ss.place(army, n=4, at=found.witness, blocking=True).safe == found.safe
    assert ss.placements("safest", army, n=4, blocking=True)[0] == found.witness
    assert max(ss.distribution(army, n=4, blocking=True)) == found.safe
    board = found._repr_html_()
    assert (board.count(">R</text>"), board.count(">N</text>")) == (1, 2)
