"""Cylinders, removed cells and one-sided pieces."""

import pickle

import numpy as np
import pytest

import safesquares as ss

TRIANGLE = "x+y<=n+1"


def test_the_keywords_give_the_terms_of_the_oeis() -> None:
    # These are terms of A172964, A274616 and A035290.
    for axes in (1, [1], (1,), {1}, "1", np.array([1])):
        assert ss.search("peaceful", "knight", n=5, p=2, wrap=axes).placements == 230
    assert ss.search("peaceful", "queen", n=7, most=True, where=TRIANGLE).p == 5
    assert ss.value("peaceful", {"pawn": 1, "black-pawn": 1}, n=(5, 3)) == 194


def test_two_names_of_one_board_agree() -> None:
    cut = ["b3", (3, 2), "c3"]
    assert ss.census("pawn", n=3, without=cut) == ss.census("pawn", n=3, where=TRIANGLE) == {1: 3, 2: 2, 3: 1}
    assert ss.mean("queen", n=5, wrap=(2, 1)) == ss.mean("queen", n=5, torus=True)
    assert ss.mean("queen", n=5, wrap=(), without=(), where=None) == ss.mean("queen", n=5)


def test_bad_boards_are_refused() -> None:
    with pytest.raises(TypeError, match="where must be a str"):
        ss.census("rook", n=3, where=lambda x, y: x < y)
    with pytest.raises(ss.InputError, match="keeps no cell"):
        ss.census("rook", n=3, where="x>n")
    with pytest.raises(ss.InputError, match="no limit is known on a board with removed cells"):
        ss.limit("rook", where=TRIANGLE)


def test_a_pickle_keeps_the_wrapping_and_the_holes() -> None:
    tour = ss.tours("knight", n=(3, 4), wrap=1)
    assert tour.wrap == (1,)
    rows = ss.table("tours", "king", n=3, wrap=1, where="x+y>2")
    assert rows[0]["where"] == "x+y>2"
    assert pickle.loads(pickle.dumps(tour))._repr_svg_() == tour._repr_svg_()
    assert tour._repr_svg_() in ss.table("tours", "knight", n="3x4", wrap=1)._repr_html_()
    assert pickle.loads(pickle.dumps(rows))._repr_html_() == rows._repr_html_()
    assert rows._repr_html_().count("<rect") == 8
    assert ss.tilings("domino", n=(3, 4), torus=True).wrap == (1, 2)
