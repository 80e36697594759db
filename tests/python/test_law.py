"""Attacked cells, cumulants and cover times, against counts from the definition."""

import itertools
import math
from fractions import Fraction

import pytest

import safesquares as ss

CELLS = list(itertools.product(range(3), repeat=2))


def cells_attacked(rooks: tuple[tuple[int, ...], ...], times: int) -> int:
    """Count the cells of a 3 x 3 board that exactly so many rooks attack."""
    return sum(sum(x == a or y == b for a, b in rooks) == times for x, y in CELLS)


def counts(p: int, times: int = 0) -> list[int]:
    """Give that count for each placement of p rooks."""
    return [cells_attacked(rooks, times) for rooks in itertools.combinations(CELLS, p)]


def average(values: list[int] | list[bool] | list[Fraction]) -> Fraction:
    return Fraction(sum(values)) / len(values)


@pytest.mark.parametrize("times", range(5))
def test_attacked_reaches_each_function_of_a_board(times: int) -> None:
    cells = average(counts(3, times))
    assert ss.mean("rook", n=3, attacked=times) == cells / 9
    assert ss.mean("rook", n=3, attacked=times, count=True) == cells
    assert ss.value("mean-count", "rook", n=3, attacked=times) == cells
    assert ss.value("cell-attacked", "rook", n=3, cell="a1", attacked=times) == cells / 9
    assert float(ss.mean_decimal("rook", n=3, attacked=times)) == pytest.approx(float(cells / 9))


def test_attacked_reaches_each_function_of_a_limit() -> None:
    # The attacks on a cell tend to Poisson's law with mean 2.
    chance = math.exp(-2) * 2**3 / 6
    limit = ss.limit("rook", attacked=3)
    assert float(limit.decimal) == pytest.approx(chance)
    assert [float(end) for end in ss.limit_bounds("rook", attacked=3)] == pytest.approx([chance, chance])
    assert ss.expansion("rook", terms=1, attacked=3)[0].coefficient == limit.exact
    assert float(ss.converge("rook", n=[4], attacked=3)[0]["limit"]) == pytest.approx(chance)


def test_attacked_reaches_a_formula() -> None:
    assert [row.text for row in ss.formula("mean-count", "rook", p=1, attacked=1)] == ["2*n - 1"]


def test_a_table_takes_lists_of_attacks_and_orders() -> None:
    rows = ss.table("mean", "rook", n=3, attacked=range(4), count=True)
    assert rows.column("attacked") == [0, 1, 2, 3]
    assert rows.column("exact") == [average(counts(3, times)) for times in range(4)]
    assert ss.table("value", "cumulant", "rook", n=3, order=[3, 1]).column("order") == [3, 1]


def test_cumulants_follow_from_the_central_moments() -> None:
    safe = counts(3)
    mean = average(safe)
    m2, m3, m4 = (average([(count - mean) ** power for count in safe]) for power in (2, 3, 4))
    for order, expected in enumerate([mean, m2, m3, m4 - 3 * m2**2], start=1):
        assert ss.value("cumulant-count", "rook", n=3, order=order) == expected
        assert ss.value("cumulant", "rook", n=3, order=order) == expected / 9**order


def test_the_cumulative_column_holds_fractions() -> None:
    rows = ss.table("distribution", "rook", n=3, columns=("safe", "cumulative"))
    assert rows.column("cumulative") == [average([count <= most for count in counts(3)]) for most in (0, 1)]
    assert all(isinstance(chance, Fraction) for chance in rows.column("cumulative"))


def test_the_cover_time_sums_the_chances_of_a_safe_cell() -> None:
    uncovered = [average([count > 0 for count in counts(p)]) for p in range(9)]
    mean = sum(uncovered)
    square = sum((2 * p + 1) * chance for p, chance in enumerate(uncovered))
    assert ss.cover("rook", n=3) == ss.value("cover", "rook", n=3) == mean
    assert ss.cover("rook", n=3, of="variance") == square - mean**2
    # With p cells taken, a new one takes 9 / (9 - p) independent pieces.
    waits = sum(chance * 9 / (9 - p) for p, chance in enumerate(uncovered))
    assert ss.cover("rook", n=3, placement="independent") == waits


def test_a_sample_of_cover_times_agrees_with_its_trials_and_the_exact_mean() -> None:
    sample = ss.simulate("queen", n=4, of="cover", trials=2000, seed=3)
    trials = ss.simulate_samples("queen", n=4, of="cover", trials=2000, seed=3)
    assert sample.mean == pytest.approx(sum(trials) / 2000, rel=1e-5)
    assert abs(sample.mean - ss.cover("queen", n=4)) < 4 * sample.standard_error


def test_what_has_no_meaning_is_refused() -> None:
    with pytest.raises(ss.InputError, match="never covered"):
        ss.cover("knight", n=3, own_cell="ignored")
    with pytest.raises(ss.InputError, match="never covered"):
        ss.simulate("knight", n=3, own_cell="ignored", of="cover")
    with pytest.raises(ss.InputError, match="no meaning"):
        ss.simulate("rook", n=3, p=2, of="cover")
    with pytest.raises(ss.InputError, match="blocking"):
        ss.mean("rook", n=3, attacked=1, blocking=True)
    with pytest.raises(ss.InputError, match="needs an order"):
        ss.value("cumulant", "rook", n=3)
