"""Searches and placements as objects."""

import base64
import pickle
import shutil
from xml.etree import ElementTree

import pytest

import safesquares as ss


def shapes_in(shown):
    picture = ElementTree.fromstring(shown[shown.index("<svg") : shown.index("</svg>") + len("</svg>")])
    return [shape.tag.split("}")[1] for shape in picture]


def test_an_optimum_alone_is_not_counted():
    # OEIS A006075.
    found = ss.search("dominating", "knight", n=9, count=False)
    assert (found.p, found.lower, found.upper, found.placements, found.classes) == (14, 14, 14, None, None)
    assert ss.place("knight", n=9, at=found.witness).safe == 0


def test_the_most_and_any_number_of_pieces():
    # OEIS A018807 and A133791.
    most = ss.search("peaceful", "king", n=4, most=True, classify=False)
    assert (most.p, most.placements, most.classes) == (4, 79, None)
    assert ss.search("dominating", "king", n=3, p="any").placements == 417


def test_a_time_limit_gives_bounds():
    found = ss.search("dominating", "line-rook", n=3, k=6, time_limit=1)
    assert not found.proven
    assert found.placements is None
    assert found.lower <= 71 <= found.upper == len(found.witness)


def test_every_listed_placement_is_peaceful():
    listed = ss.placements("peaceful", "queen", n=6)
    assert len(set(listed)) == 4
    assert all(ss.place("queen", n=6, at=cells).peaceful for cells in listed)


def test_cells_may_be_chess_squares():
    assert ss.place("rook", n=8, at="a1,a8") == ss.Placement(
        safe=42, peaceful=False, witness=((1, 1), (1, 8))
    )
    assert ss.place("rook", n=8, at=[]).safe == 64


def test_a_notebook_shows_a_placement_as_a_board():
    for placed in (ss.search("peaceful", "queen", n=5), ss.place("queen", n=5, at="a1,b3,c5,d2,e4")):
        shapes = shapes_in(pickle.loads(pickle.dumps(placed))._repr_html_())
        assert (shapes.count("rect"), shapes.count("circle")) == (25, 5)
    cube = shapes_in(ss.place("king", n=3, k=3, at=[(2, 2, 2)])._repr_html_())
    assert (cube.count("rect"), cube.count("text")) == (27, 3)


@pytest.mark.skipif(shutil.which("gnuplot") is None, reason="needs gnuplot")
def test_a_notebook_shows_the_picture_of_a_plot(tmp_path):
    rows = ss.plot(tmp_path / "queens.svg", "search", "peaceful", "queen", n=5)
    assert base64.b64encode((tmp_path / "queens.svg").read_bytes()).decode() in rows._repr_html_()


def test_an_unproven_result_shows_its_bounds():
    stopped = ss.search("dominating", "queen", n=30, time_limit=0.2)
    assert not stopped.proven
    assert repr(stopped).endswith(f"lower={stopped.lower}, upper={stopped.upper})")
    assert "lower" not in repr(ss.search("dominating", "queen", n=4))
