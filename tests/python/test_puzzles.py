"""Tours, tilings and rectangles."""

import doctest
import pickle
from xml.etree import ElementTree

import pytest

import safesquares as ss


def drawn(result, tag):
    return ElementTree.fromstring(result._repr_svg_()).findall("{http://www.w3.org/2000/svg}" + tag)


def test_a_tour_is_counted_found_and_drawn():
    found = ss.tours("knight", n=5, start=(1, 1))
    assert (found.tours, found.directed, found.closed, found.reason) == (304, 304, False, None)
    assert found.witness[0] == (1, 1)
    assert [text.text for text in drawn(found, "text")] == [str(number) for number in range(1, 26)]
    assert drawn(found, "path")[-1].get("d").count("L") == 24
    assert pickle.loads(pickle.dumps(found)) == found


def test_without_a_count_only_a_witness_is_found():
    found = ss.tours("knight", n=(9, 11), without="a1", count=False)
    assert (found.tours, found.sides, len(set(found.witness))) == (None, (9, 11), 98)
    assert drawn(found, "path")[-1].get("d").count("L") == 98
    assert ss.tilings("domino", n=4, k=3, count=False).tilings is None


def test_a_tiling_is_counted_found_and_drawn():
    found = ss.tilings("pentominoes", n=(20, 3))
    assert (found.tilings, found.classes, len(found.witness)) == (8, 2, 12)
    assert len({square.get("fill") for square in drawn(found, "rect")}) == 12
    assert len(drawn(ss.tilings("domino", n=2, k=3), "rect")) == 8
    assert ss.tilings("trominoes", n=(2, 3), repeat=True).tilings == 3


def test_where_there_is_none_there_is_a_reason():
    for none, reason in [
        (ss.tours("knight", n=5), "13 dark and 12 light"),
        (ss.tilings("domino", n=8, without=[(1, 1), "h8"]), "30 dark and 32 light"),
    ]:
        assert reason in none.reason
        assert none.witness == ()
        assert none._repr_svg_() is None


def test_bad_arguments_are_refused():
    with pytest.raises(ss.InputError, match="pentominoes"):
        ss.tilings("pentominos5", n=4)
    with pytest.raises(ss.InputError):
        ss.tours("knight", n=6, without=["j9"])
    with pytest.raises(TypeError, match="cell"):
        ss.tours("knight", n=6, without=(1, 1))
    with pytest.raises(TypeError, match="blocking"):
        ss.rectangles(n=6, blocking=True)


def test_the_examples_in_the_manual(root):
    text = (root / "docs/puzzles.md").read_text().replace("```", "\n")
    examples = doctest.DocTestParser().get_doctest(text, {}, "puzzles.md", None, 0)
    failed, attempted = doctest.DocTestRunner().run(examples)
    assert failed == 0 < attempted


def test_a_count_out_of_reach_points_to_the_witness():
    with pytest.raises(ss.TooLargeError, match="count=False"):
        ss.tours("knight", n=20)
