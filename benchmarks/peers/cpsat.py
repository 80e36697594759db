"""The fewest knights or queens that dominate n x n, by CP-SAT with one worker: cpsat.py PIECE N."""

import itertools
import sys

from ortools.sat.python import cp_model


def attacks(piece: str, across: int, along: int) -> bool:
    """Say whether the piece covers a cell at these distances, its own included."""
    if piece == "knight":
        return across * along == 2 or across == along == 0
    return across in (0, along) or along == 0


def fewest(piece: str, n: int) -> int:
    """Solve the covering problem to proven optimality."""
    model = cp_model.CpModel()
    holds = {cell: model.new_bool_var("") for cell in itertools.product(range(n), repeat=2)}
    for x, y in holds:
        model.add_bool_or([there for (u, v), there in holds.items() if attacks(piece, abs(x - u), abs(y - v))])
    model.minimize(sum(holds.values()))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    # The full linear relaxation, which is several times quicker here than the default.
    solver.parameters.linearization_level = 2
    if solver.solve(model) != cp_model.OPTIMAL:
        sys.exit("the optimum was not proven")
    return round(solver.objective_value)


if __name__ == "__main__":
    print(fewest(sys.argv[1], int(sys.argv[2])))
