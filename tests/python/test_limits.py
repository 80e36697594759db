"""Limits as the board grows."""

from fractions import Fraction

import pytest

import safesquares as ss


def test_a_limit_takes_a_shape_and_the_variance():
    assert str(ss.limit("rook", shape=(1, 2)).exact) == "exp(-3)"
    assert str(ss.limit("rook", shape=[1, 1], of="variance").exact) == "2*exp(-3) - 4*exp(-4)"
    assert ss.table("limit", "rook", shape=[(1, 2), (2, 3)]).column("shape") == ["1x2", "2x3"]


def test_a_leaper_needs_a_density():
    assert str(ss.limit("knight", d=Fraction(1, 2)).exact) == "1/512"
    with pytest.raises(ss.InputError, match="no default p"):
        ss.limit("knight")


def test_converge_follows_p_times_the_variance_on_boxes():
    row = ss.converge("bishop", n=[3], shape=(1, 2), of="variance")[0]
    assert row["p"] == 6
    assert abs(Fraction(row["decimal"]) - 6 * ss.variance("bishop", n=(3, 6), p=6)) < 1e-20


@pytest.mark.parametrize(
    "asked", [{"shape": (2,)}, {"shape": (1, 0)}, {"shape": (1, 2), "k": 3}, {"of": "x"}]
)
def test_bad_shapes_and_subjects_are_refused(asked):
    with pytest.raises(ss.InputError):
        ss.limit("rook", **asked)
