"""Claims, recomputed."""

from typing import Unpack

from safesquares._arguments import Control, Word, known
from safesquares._table import Table, tabulate


class Verdicts(Table):
    """A table of verdicts, which is true only when the program would exit with 0."""

    def __bool__(self) -> bool:
        return self.outcome == "done"


def check(path: Word, **options: Unpack[Control]) -> Verdicts:
    """Recompute each row of a claims file. The result is true only if every claim holds."""
    return Verdicts.concat([tabulate("check", [path], known(options, Control))])


def verify(*ids: str, **options: Unpack[Control]) -> Verdicts:
    """Recompute the paper's statements, or those named. The result is true if each verdict is as recorded.

    >>> verify("eq-4.5").column("verdict")
    ['holds']
    """
    return Verdicts.concat([tabulate("verify", ids, known(options, Control))])
