"""Stored results open in every later release.

Never rewrite a file in pickles/. When the stored form changes, add one that holds `results()`.
"""

import io
import pickle
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

import safesquares as ss
from safesquares._values import Echo

ERRORS = [ss.Error, ss.InputError, ss.InternalError, ss.IoError, ss.TooLargeError]
NAMES = {("safesquares", name) for name in ss.__all__} | {
    ("builtins", "str"),
    ("builtins", "tuple"),
    ("decimal", "Decimal"),
    ("fractions", "Fraction"),
}


class PublicUnpickler(pickle.Unpickler):
    def find_class(self, module, name):
        assert (module, name) in NAMES
        return super().find_class(module, name)


def load(data):
    return PublicUnpickler(io.BytesIO(data)).load()


def results():
    form = ss.ClosedForm([(2, -2), ("1/3", "1/2")])
    row = (10**30, Fraction(1, 21), Decimal("0.50"), form, "text", Echo("=1+1"), None)
    table = ss.Table("abcdefg", [row], ["a note"], "failed", ["Q .\n"])
    return {
        "form": form,
        "terms": form.terms,
        "table": table,
        "board": ss.table("place", {"rook": 1, "knight": 1}, n=3, at="a1,c2"),
        "row": table[0],
        "verdicts": ss.Verdicts(["verdict"], [("holds",)]),
        "limit": ss.Limit(exact=ss.ClosedForm([(2, -2)]), decimal=Decimal("0.2707")),
        "term": ss.ExpansionTerm(order=1, n_class="all", coefficient=form),
        "search": ss.SearchResult(p=1, safe=0, placements=4, classes=1, proven=True, witness=((1, 1),)),
        "placement": ss.Placement(safe=49, peaceful=True, witness=((1, 1),)),
        "simulation": ss.Simulation(trials=10, seed=1, mean=0.5, standard_error=0.125, variance=0.25),
        "formula": ss.Formula((ss.FormulaRow(residue=0, modulus=1, start=1, text="2*n - 1"),)),
        "formula row": ss.FormulaRow(residue=1, modulus=2, start=4, text="2*n - 1"),
        "tours": ss.Tours(tours=1, directed=1, closed=False, sides=(1, 1), witness=((1, 1),), reason=None),
        "tilings": ss.Tilings(tilings=0, classes=0, sides=(1, 1), witness=(), reason="a reason"),
        "rectangles": ss.Rectangles(squares=204, rectangles=1296),
        "interrupted": ss.Interrupted(table),
    } | {error.__name__: error("a message") for error in ERRORS}


def seen(result):
    """All that a user can see of a result."""
    if isinstance(result, ss.Interrupted):
        return type(result), seen(result.table)
    if isinstance(result, ss.Table):
        return type(result), list(result), result.notes, result.outcome, repr(result), result.format("csv")
    return (type(result), result.args) if isinstance(result, ss.Error) else result


@pytest.mark.parametrize("name", results())
def test_stored_and_new_pickles_open(name):
    expected = results()[name]
    assert seen(load(pickle.dumps(expected))) == seen(expected)
    stored = [load(path.read_bytes()) for path in Path(__file__).with_name("pickles").iterdir()]
    copies = [each[name] for each in stored if name in each]
    assert copies
    assert all(seen(copy) == seen(expected) for copy in copies)


def test_a_stored_board_is_still_shown(root):
    stored = load(Path(__file__).with_name("pickles").joinpath("3.pickle").read_bytes())["board"]
    assert stored._repr_html_() == results()["board"]._repr_html_()
    assert ss.Table.concat([stored, stored])[1:]._repr_html_().count("<rect") == 9
    # Release 1.1.0 kept only the text.
    older = load((root / "tests/compatibility/1.1.0/files/results.pickle").read_bytes())["placement"]
    assert "<pre>. . o o o o o o\n" in older._repr_html_()


def test_every_public_class_is_stored():
    classes = {getattr(ss, name) for name in ss.__all__ if isinstance(getattr(ss, name), type)}
    assert classes - {ss.Predicate} <= set(map(type, results().values()))
