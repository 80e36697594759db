"""What the functions accept, and what they raise."""

import itertools
import numbers
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest

import safesquares as ss


class Index:
    """Not an int, like Sage's integers."""

    def __init__(self, value):
        self.value = value

    def __index__(self):
        return self.value


@numbers.Rational.register
class Half:
    """Its parts are methods, as in Sage."""

    def numerator(self):
        return Index(1)

    def denominator(self):
        return Index(2)


@pytest.mark.parametrize("kind", [np.int8, np.uint64, np.array, Index])
def test_any_integer_will_do(kind):
    assert ss.mean("queen", n=kind(8), k=kind(2), p=kind(8), threads=kind(1)) == Fraction(2409211, 122949038)
    assert ss.attackers("rook", n=(kind(3), kind(5)), cell=[kind(1), kind(2)]) == 7
    assert ss.table("census", "rook", n=[kind(3), kind(4)], k=kind(2)).column("attackers") == [5, 7]


@pytest.mark.parametrize("half", [0.5, np.float32(0.5), Fraction(1, 2), Decimal("0.5"), "1/2", Half()])
def test_any_rational_is_a_density(half):
    assert ss.mean("rook", n=4, d=half) == Fraction(36, 120)
    assert ss.table("mean", "rook", n=4, d=half).column("p") == [2]


def test_a_float_means_its_decimal():
    # The double nearest 0.3 is below it, and would give p = 2.
    assert ss.table("mean", "rook", n=10, d=0.3).column("p") == [3]


@pytest.mark.parametrize("d", [1 / 3, 0.7 - 0.4, 2.0**60, np.float32(1 / 3), np.float16(1 / 3)])
def test_a_rounded_float_is_refused(d):
    for call in (
        lambda: ss.mean("queen", n=9, d=d),
        lambda: ss.limit("rook", d=d),
        lambda: ss.table("mean", "queen", n=9, d=[1, d]),
        lambda: ss.ClosedForm([(1, d)]),
    ):
        with pytest.raises(TypeError, match="Fraction"):
            call()


@pytest.mark.parametrize("name", ["n", "k", "p", "digits"])
@pytest.mark.parametrize(
    "value", [2.0**60, 1e23, np.float32(2**30), np.array([2.0]), b"8", bytearray(b"8"), [b"8"]]
)
def test_floats_and_bytes_are_not_integers_in_a_table(name, value):
    with pytest.raises(TypeError, match=f"{name} must be"):
        ss.table("mean", "rook", decimal_only=True, **{"n": 8, name: value})


def test_integers_past_pythons_limit_on_digits():
    n = 10**5000
    assert ss.census("rook", n=n) == {2 * n - 1: n * n}


def test_arrays_ranges_and_boxes_in_a_table():
    assert ss.table("census", "rook", n=np.arange(2, 5), torus=np.True_).column("n") == [2, 3, 4]
    assert ss.table("census", "rook", n=range(2, 9, 3)).column("n") == [2, 5, 8]
    assert ss.table("census", "rook", n=range(4, 1, -1)).column("n") == [4, 3, 2]
    assert ss.table("census", ["rook"], n=[(2, 3), 4, "5..6"]).column("n") == ["2x3", 4, 5, 6]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: ss.mean("queen", 8), TypeError, "positional"),
        (lambda: ss.mean("queen", n=8.0), TypeError, "n must be an integer"),
        (lambda: ss.mean("queen", n=range(2, 5)), TypeError, "table"),
        (lambda: ss.converge("rook", n=10), TypeError, "n must be a list"),
        (lambda: ss.converge("rook", n=b"8"), TypeError, "n must be a list"),
        (lambda: ss.attackers("rook", n=3, cell=1), TypeError, "cell must be a list"),
        (lambda: ss.safe_probability("rook", n=60, cell=b"11"), TypeError, "cell must be a list"),
        (lambda: ss.mean(["queen"], n=8), TypeError, "table"),
        (lambda: ss.mean("queen", n=8, by="ring"), TypeError, "'by'"),
        (lambda: ss.mean("queen", n=8, d=[1, 2]), TypeError, "d must be a rational"),
        (lambda: ss.census("queen", n=8, placement="distinct"), TypeError, "'placement'"),
        (lambda: ss.table("mean", "queen", n=(8, 10)), TypeError, "box"),
        (lambda: ss.mean("queen", n=8, torus="no"), TypeError, "True or False"),
        (lambda: ss.table("mean", "queen", 8), TypeError, "n=8"),
        (lambda: ss.Table(["x"], [(0.5,)]).format(), TypeError, "float"),
        (lambda: ss.Table(["x"], [(Decimal("NaN"),)]).format(), ValueError, "finite"),
        (lambda: ss.search("peaceful", "queen", n=4, count="no"), TypeError, "True or False"),
        (lambda: ss.placements("peaceful", "queen", n=4, classes="no"), TypeError, "True or False"),
        (lambda: ss.search(["peaceful"], "queen", n=4), TypeError, "goal must be a str"),
        (lambda: ss.tilings(lambda step: True, n=4), TypeError, "tiles must be a str"),
        (lambda: ss.mean({"rook": True, "king": 1}, n=4), TypeError, "not bool"),
        (lambda: ss.mean("rook", n=(4, True), p=1), TypeError, "not bool"),
        (lambda: ss.table("mean", "rook", n=2, p=0, expect=[1]), TypeError, "one value"),
        (
            lambda: ss.table("mean", "rook", n=2, own_cell="ignored", **{"own-cell": "unsafe"}),
            TypeError,
            "twice",
        ),
        (lambda: ss.place("rook", n=3, at=None), TypeError, "list of cells"),
        (lambda: ss.place("rook", n=3, at=[{1, 2}]), TypeError, "no order"),
        (lambda: ss.place({"rook": 1, "king": 1}, n=3, at={"a1", "b2"}), TypeError, "no order"),
        (lambda: ss.place({"rook": 1}, n=3, at={"rook": ["a1"]}), TypeError, "each cell to a piece"),
        (lambda: ss.ClosedForm({(1, 2): 3}), TypeError, "pairs"),
        (lambda: ss.ClosedForm(["12"]), TypeError, "pairs"),
        (lambda: ss.ClosedForm([{1, 2}]), TypeError, "no order"),
        (lambda: ss.mean("rider:1:-1", n=4), ss.InputError, "has a sign.*'rider:1:1'"),
        (lambda: ss.table("mean", ["rook=1", "king=1"], n=4), ss.InputError, "cannot hold an army"),
        (lambda: ss.place("rook", n=3, at=[()]), ss.InputError, "empty"),
        (lambda: ss.place("rook", n=3, at={"a1": "king"}), ss.InputError, "'king' on 'a1'"),
        (lambda: ss.place("rook=1,king=1", n=3, at={"a1": "king", "b3": "king"}), ss.InputError, "king=2"),
        (lambda: ss.tours("knight", n=5, start="c3", open=False), ss.InputError, "open=False"),
        (lambda: ss.mean("quen", n=8), ss.InputError, "did you mean"),
        (lambda: ss.mean("all", n=8), ss.InputError, "several pieces"),
        (lambda: ss.mean("rook,queen", n=8), ss.InputError, "several pieces"),
        (lambda: ss.mean("queen", n=0), ValueError, "0"),
        (lambda: ss.mean("queen", n=(8,)), ss.InputError, "2 or more"),
        (lambda: ss.mean("queen", n=3, p=10), ss.InputError, "10"),
        (lambda: ss.mean("queen", n=3, p=1, d=1), ss.InputError, "one of the two"),
        (lambda: ss.mean("queen", n=3, d=float("nan")), ss.InputError, "finite"),
        (lambda: ss.mean("queen", n=3, method="fast"), ss.InputError, "fast"),
        (lambda: ss.safe_probability("queen", n=3, cell=(0, 1)), ss.InputError, "cell"),
        (lambda: ss.table("meen", "queen", n=3), ss.InputError, "did you mean"),
        (lambda: ss.table("mean", "queen", n=3, digit=5), ss.InputError, "did you mean"),
        (lambda: ss.table("mean", "queen", n=[]), ss.InputError, "empty"),
        (lambda: ss.table("pieces").format("xml"), ss.InputError, "xml"),
        (lambda: ss.ClosedForm([(1, 1)]).to_decimal(0), ss.InputError, "digits"),
        (lambda: ss.mean("queen", n=10**12), ss.TooLargeError, "needs"),
        (lambda: ss.mean("bishop", n=10**6, max_memory="1M"), ss.TooLargeError, "memory"),
        (lambda: ss.table("mean", "queen", n=range(1, 10**30)), ss.TooLargeError, "-n"),
        (lambda: ss.check("no such file.csv"), OSError, "no such file.csv"),
    ],
)
def test_bad_calls_raise(call, error, message):
    with pytest.raises(error, match=message):
        call()


@pytest.mark.parametrize(
    "call",
    [
        lambda: ss.table("mean", "queen", n=itertools.count(2)),
        lambda: ss.table("mean", "queen", n=range(10**18, 0, -1)),
        lambda: ss.table("mean", itertools.repeat("queen"), n=8),
        lambda: ss.table("mean", "queen", n=8, columns=itertools.cycle("np")),
        lambda: ss.attackers("queen", n=8, cell=itertools.repeat(1)),
        lambda: ss.converge("queen", n=itertools.count(2)),
        lambda: ss.ClosedForm(itertools.repeat((1, 1))),
        lambda: ss.Table.concat(itertools.repeat(ss.Table(["n"]))),
    ],
)
def test_an_endless_iterable_is_refused(call):
    with pytest.raises(ss.TooLargeError, match="more than 1000000 values"):
        call()


@pytest.mark.parametrize("flag", ["count", "covered"])
def test_given_empty_refuses_what_it_would_ignore(flag):
    with pytest.raises(ss.InputError, match=flag):
        ss.mean("queen", n=4, given_empty=True, **{flag: True})


def test_a_cell_may_be_a_chess_square():
    assert ss.attackers("queen", n=8, cell="d4") == ss.value("attackers", "queen", n=8, cell="d4") == 28
    assert ss.safe_probability("rook", n=8, p=1, cell="a1") == Fraction(49, 64)


def test_value_takes_what_its_quantities_need():
    assert ss.value("peaceful", "king", n=2, p="any") == 5
    assert ss.value("tilings", "domino", n=8, without=["a1", (8, 8)]) == 0
    assert ss.value("limit", "rook", shape=(1, 2)) == ss.ClosedForm([(1, -3)])


def test_any_float_will_do_for_a_time_limit_or_a_tolerance():
    assert ss.search("peaceful", "queen", n=4, time_limit=100 / 3).placements == 2
    assert ss.table("mean", "rook", n=3, expect=1 / 21, tolerance=1e-9 / 3)


def test_at_may_map_each_cell_to_its_kind():
    # The rook takes 7 cells of 16. The knight adds its own, d2 and d4.
    for army in ({"rook": 1, "knight": 1}, "Knights=n-3,line-rook=1"):
        assert ss.place(army, n=4, at={"b3": "knight", (1, 1): "rook"}).safe == 6
    assert ss.place("rook", n=4, at={"a1": "rook"}) == ss.place("rook", n=4, at={"a1"})


def test_a_list_stays_a_list():
    assert ss.table("mean", "rook", n=10, d=[0, 5]).column("p") == [0, 50]
    assert ss.table("mean", "rook", n=10, p=[1, 100]).column("p") == [1, 100]
    assert ss.table("place", "rook", n=3, at=[(1, 1), "2 2"]).column("safe") == [1]


def test_settings_may_be_a_list(tmp_path):
    terms = tmp_path / "terms.txt"
    terms.write_text("3 8\n")
    assert ss.table("check", terms, set=["quantity=peaceful", "piece=queen", "p=2"])
