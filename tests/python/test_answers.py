"""Each function against the reference tables, published counts, or a formula worked out here."""

import csv
import math
from decimal import Decimal
from fractions import Fraction
from itertools import combinations

import pytest

import safesquares as ss


def reference(root, name):
    with open(root / "tests/reference" / name) as file:
        rows = list(csv.DictReader(file))
    assert rows
    return rows


def board_of(row):
    return {
        "n": tuple(map(int, row["n"].split("x"))) if "x" in row["n"] else int(row["n"]),
        "k": int(row["k"]),
        "p": int(row["p"]),
        "placement": "independent" if "independent" in row["model"] else "distinct",
        "own_cell": "ignored" if "ignored" in row["model"] else "unsafe",
        "torus": "torus" in row["model"],
    }


def test_means_match_the_reference(root):
    for row in reference(root, "means.csv"):
        value = ss.mean(row["piece"], **board_of(row))
        assert type(value) is Fraction
        assert value == Fraction(row["exact"])


def test_variances_match_the_reference(root):
    for row in reference(root, "variances.csv"):
        assert ss.variance(row["piece"], **board_of(row)) == Fraction(row["exact"])


def test_options_reach_every_form_of_a_value():
    # One rook leaves 2 x 4 of 3 x 5 cells safe, and its own cell too if that is ignored.
    assert ss.mean("rook", n=(3, 5), p=1, count=True) == 8
    assert ss.mean("rook", n=(3, 5), p=1, covered=True, own_cell="ignored") == Fraction(6, 15)
    assert str(ss.mean_decimal("rook", n=(3, 5), p=1, covered=True, count=True, digits=3)) == "7.00"
    assert ss.mean("rook", n=4, d="1/2", placement="independent") == Fraction(9, 16) ** 2
    assert ss.mean("king", n=5, p=1, torus=True, method="definition", threads=1) == Fraction(16, 25)
    assert ss.variance("rook", n=3, count=True) == Fraction(12, 49)
    assert ss.variance_decimal("rook", n=3, count=True, digits=4) == Decimal("0.2449")


def test_a_fraction_of_a_million_digits_is_built_without_a_gcd(monkeypatch):
    p = 600_000
    gcd = math.gcd

    def short_gcd(*values):
        assert all(value.bit_length() < 1000 for value in values)
        return gcd(*values)

    monkeypatch.setattr(math, "gcd", short_gcd)
    value = ss.mean("rook", n=7, p=p, placement="independent")
    assert type(value) is Fraction
    assert value.denominator.bit_length() > 10**6 * math.log2(10)
    assert (value.numerator, value.denominator) == (36**p, 49**p)


def test_the_distribution_counts_every_placement():
    cells = [(x, y) for x in range(4) for y in range(4)]
    expected = {}
    for bishops in combinations(cells, 3):
        safe = sum(all(abs(x - a) != abs(y - b) for a, b in bishops) for x, y in cells)
        expected[safe] = expected.get(safe, 0) + 1
    assert list(ss.distribution("bishop", n=4, p=3).items()) == sorted(expected.items())


def test_searches_find_the_published_counts():
    peaceful = ss.search("peaceful", "queen", n=8)
    assert (peaceful.placements, peaceful.classes, peaceful.safe, peaceful.proven) == (92, 12, None, True)
    for line in (lambda x, y: x, lambda x, y: y, lambda x, y: x + y, lambda x, y: x - y):
        assert len({line(*cell) for cell in peaceful.witness}) == 8
    assert ss.search("peaceful", "queen", n=3).witness == ()
    dominating = ss.search("dominating", "queen", n=8)
    assert (dominating.p, dominating.placements) == (5, 4860)
    assert ss.search("safest", "queen", n=5).safe == 3


def test_a_simulation_describes_its_samples():
    asked = {"n": 6, "trials": 400, "seed": 3}
    sample = ss.simulate("queen", **asked)
    safe = ss.simulate_samples("queen", **asked)
    mean = sum(safe) / 400
    m2, m3, m4 = (sum((cells - mean) ** order for cells in safe) / 400 for order in (2, 3, 4))
    expected = (mean / 36, m3 / m2**1.5, m4 / m2**2)
    assert (sample.mean, sample.skewness, sample.kurtosis) == pytest.approx(expected, rel=1e-5)
    assert ss.simulate("rook", n=4, p=1).skewness is None


def test_a_simulation_depends_on_its_seed_alone():
    sample = ss.simulate("rook", n=3, trials=5000, seed=7)
    assert sample == ss.simulate("rook", n=3, trials=5000, seed=7, threads=1)
    assert sample != ss.simulate("rook", n=3, trials=5000, seed=8)
    assert (sample.trials, sample.seed) == (5000, 7)
    assert abs(sample.mean - 4 / 84) < 4 * sample.standard_error
    assert sample.variance == pytest.approx(4 / 1323, rel=0.1)


def test_limits():
    assert ss.limit("bishop").exact == ss.ClosedForm([(2, -2)])
    assert ss.limit("rook", d=0).exact == ss.ClosedForm([(1, 0)])
    assert float(ss.limit("rook", k=3, d=Fraction(1, 2))) == pytest.approx(math.exp(-1.5), rel=1e-15)
    assert ss.limit("hyper-bishop", k=3, digits=5).exact is None
    terms = ss.expansion("rook", terms=2)
    assert [(term.order, term.n_class) for term in terms] == [(0, "all"), (1, "all"), (2, "all")]
    assert terms[2].coefficient == ss.ClosedForm([("1/6", -2)])


def test_converge_sets_the_mean_against_the_limit():
    row = ss.converge("rook", n=range(10, 31, 10))[-1]
    assert row["n"] == 30
    assert float(row["error"]) == pytest.approx(math.comb(29**2, 30) / math.comb(30**2, 30) - math.exp(-2))


def test_check_is_true_only_when_every_claim_holds(tmp_path):
    claims = tmp_path / "claims.csv"
    claims.write_text("piece,n,value\nqueen,8,2409211/122949038\n")
    assert ss.check(claims)
    claims.write_text("piece,n,value\nqueen,8,2409211/122949038\nqueen,8,1/2\n")
    verdicts = ss.check(claims)
    assert not verdicts
    assert verdicts.outcome == "failed"
    assert verdicts.column("verdict") == ["holds", "fails"]
