"""SymPy and Jupyter."""

from decimal import Decimal
from fractions import Fraction

import pytest
import sympy
from IPython.core.formatters import DisplayFormatter

import safesquares as ss


def displayed(value):
    return DisplayFormatter().format(value)[0]


def test_a_closed_form_converts_to_sympy():
    form = ss.limit("line-bishop", k=3).exact
    e = sympy.E
    printed = (-1 + 9 * e**2 - 2 * e**3) / (3 * e**6)
    assert form.to_sympy() == sympy.sympify(form) == sympy.sympify(str(form)) == sympy.expand(printed)
    assert form.to_decimal(50) == Decimal(str(printed.evalf(50)))
    assert ss.ClosedForm().to_sympy() == 0


def test_a_closed_form_has_sages_hooks():
    form = ss.ClosedForm([(2, -2)])
    assert form._symbolic_(sympy.sympify) == 2 * sympy.exp(-2)
    assert form._latex_() == r"\frac{2}{e^{2}}"


def test_closed_forms_are_equal_when_their_values_are():
    assert len({ss.ClosedForm([(1, -2), (3, 1), (1, "-4/2"), (-3, 1)]), ss.ClosedForm([(2, -2)])}) == 1


def test_a_rational_closed_form_equals_its_number():
    assert ss.limit("rook", d=0).exact == 1
    assert len({ss.ClosedForm([("1/2", 0)]), Fraction(1, 2), 0.5, Decimal("0.5")}) == 1
    assert len({ss.ClosedForm(), 0}) == 1
    assert ss.ClosedForm([(1, 0)]) != 2
    assert ss.ClosedForm([(1, 0), (1, -200)]) != 1


def test_a_limit_converts_as_its_closed_form():
    limit = ss.limit("rook", digits=3)
    assert sympy.N(limit, 30) == sympy.exp(-2).evalf(30)
    assert limit._symbolic_(sympy.sympify) == sympy.exp(-2)
    assert float(limit) == pytest.approx(float(sympy.exp(-2)), rel=1e-15)


def test_a_limit_without_a_closed_form_converts_to_an_interval():
    limit = ss.limit("hyper-bishop", k=3, digits=3)
    interval = sympy.N(limit, 30)
    assert 0.1149 < interval.min < float(ss.limit("hyper-bishop", k=3, digits=8)) < interval.max < 0.1171
    with pytest.raises(TypeError, match="RIF"):
        limit._symbolic_(sympy.sympify)


def test_jupyter_shows_closed_forms_as_latex():
    limit = ss.limit("bishop", digits=4)
    assert displayed(limit.exact)["text/latex"] == r"$\displaystyle \frac{2}{e^{2}}$"
    assert displayed(limit)["text/latex"] == r"$\displaystyle \frac{2}{e^{2}} \approx 0.2707$"
    assert r"2.06 \times 10^{-9}" in displayed(ss.limit("rook", d=10, digits=3))["text/latex"]


def test_jupyter_shows_tables_as_html_in_which_text_stays_text():
    assert "<td>2409211/122949038</td>" in displayed(ss.table("mean", "queen", n=8))["text/html"]
    assert "<td>&lt;b&gt;</td>" in displayed(ss.Table(["claim"], [("<b>",)]))["text/html"]
    long = displayed(ss.table("mean", "queen", n=range(1, 101)))["text/html"]
    assert "characters)" in long
    assert "60 of 100 rows" in long
    assert "<svg" in displayed(ss.table("search", "safest", "queen", n=5))["text/html"]


def test_a_notebook_stores_only_what_it_shows():
    rows = ss.table("census", "queen", n=100, by="cell")
    shown = displayed(rows)
    assert shown["text/plain"] == f"{rows[:60]}\nThe first 60 of 10000 rows."
    assert len(str(rows).splitlines()) == 10001
    for long in (ss.table("mean", "queen", n=500), ss.table("tours", "knight", n=200, columns="witness")):
        assert all("characters)" in text and len(text) < 1000 for text in displayed(long).values())


def test_a_notebook_says_when_a_row_that_it_leaves_out_fails():
    rows = ss.table("value", "cells", "rook", n=range(1, 71), expect="n^2+[n==70]")
    assert all("failed" in text for text in displayed(rows).values())


def test_an_unfinished_search_with_no_placement_keeps_an_older_picture(tmp_path):
    picture = tmp_path / "queens.svg"
    picture.write_text("older")
    rows = ss.plot(picture, "search", "dominating", "queen", n=20, time_limit=0.01, columns="n,p")
    assert (rows.outcome, picture.read_text()) == ("undecided", "older")
    assert "<img" not in displayed(rows)["text/html"]
