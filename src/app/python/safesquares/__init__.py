"""Exact answers about random chess pieces on boards of any dimension.

Put p pieces at random on a board of n^k cells: what proportion stays safe?

>>> mean("queen", n=8)
Fraction(2409211, 122949038)

The piece is a name such as "queen", "hyper-bishop", "leaper:1:2" or "rook+knight"; or a function
that says which displacements it reaches, bare or in a `Predicate`; or an army, as {"rook": 2, "king": 1}.
All later arguments are keywords, and mean what the program's options do:

n           the side, or a tuple of sides for a box
k           the dimension; 2 by default
p           the number of pieces; by default n^(k-1) for line pieces and riders, n for hyper pieces
d           instead of p, a density: p = floor(d * the default)
placement   "distinct", or "independent" for placing with replacement
own_cell    "unsafe", or "ignored" if an occupied cell can be safe
torus       whether every axis wraps
wrap        the axes that wrap, from 1: 1 for a cylinder, or (1, 3)
without     cells to remove, as ["a1", (8, 8)]
where       the condition that the kept cells meet, as "x+y<=n+1"
threads     at most so many; all cores by default
method      "auto", or "definition" for brute force
max_memory  bytes, or as "512M"; larger jobs raise TooLargeError
force       start a job even if it is estimated to take over a day

`table` takes lists and ranges instead, and gives the rows of any of the program's commands.
"""

from safesquares import _native
from safesquares._closed_form import ClosedForm
from safesquares._formulas import Formula, FormulaRow, formula
from safesquares._limits import ExpansionTerm, Limit, converge, expansion, limit, limit_bounds
from safesquares._placements import (
    Placement,
    SearchResult,
    Simulation,
    distribution,
    place,
    placements,
    search,
    simulate,
    simulate_samples,
)
from safesquares._puzzles import Rectangles, Tilings, Tours, rectangles, tilings, tours
from safesquares._quantities import (
    attackers,
    census,
    cover,
    mean,
    mean_decimal,
    safe_probability,
    value,
    variance,
    variance_decimal,
)
from safesquares._table import Interrupted, Table, Verdicts, check, plot, table, verify
from safesquares._values import Error, InputError, InternalError, IoError, Predicate, TooLargeError

__version__: str = _native.version

PAPER_PIECES: tuple[str, ...] = tuple(_native.paper_pieces())
"""The six pieces that "all" names."""

__all__ = [
    "PAPER_PIECES",
    "ClosedForm",
    "Error",
    "ExpansionTerm",
    "Formula",
    "FormulaRow",
    "InputError",
    "InternalError",
    "Interrupted",
    "IoError",
    "Limit",
    "Placement",
    "Predicate",
    "Rectangles",
    "SearchResult",
    "Simulation",
    "Table",
    "Tilings",
    "TooLargeError",
    "Tours",
    "Verdicts",
    "attackers",
    "census",
    "check",
    "converge",
    "cover",
    "distribution",
    "expansion",
    "formula",
    "limit",
    "limit_bounds",
    "mean",
    "mean_decimal",
    "place",
    "placements",
    "plot",
    "rectangles",
    "safe_probability",
    "search",
    "simulate",
    "simulate_samples",
    "table",
    "tilings",
    "tours",
    "value",
    "variance",
    "variance_decimal",
    "verify",
]

# Tracebacks and pickles should name the package, not the private modules behind it.
for _name in __all__:
    if callable(globals()[_name]):
        globals()[_name].__module__ = __name__
