// The quantities that have formulas in n. A plan's formula is proven from its `from` on, which need not be
// the least such side. Planning throws `NoFormula` where nothing can be proven.
#pragma once

#include <functional>

#include "base/plan.hpp"
#include "formulas/bounds.hpp"
#include "formulas/quasi_polynomial.hpp"
#include "safesquares/board.hpp"
#include "safesquares/model.hpp"
#include "safesquares/piece.hpp"

namespace safesquares::formulas {

/// A constant number of pieces on the cubes, or the tori, of every side.
struct Subject {
  /// Throws `NoFormula` for a predicate.
  Geometry geometry() const;
  Board board(const Integer& n) const;
  /// N, as a polynomial.
  Polynomial cells() const { return monomial(k); }

  Piece piece;
  int k = 2;
  bool torus = false;
  Model model = {};
  int p = 0;
};

struct MovingCell {
  CellPath path;
  std::function<Cell(const Integer& n)> at;
};

// attackers.cpp
Plan<QuasiPolynomial> plan_cell_attackers(const Subject& subject, const MovingCell& cell,
                                          const Context& context);
Plan<QuasiPolynomial> plan_most_attackers(const Subject& subject, const Context& context);
Plan<QuasiPolynomial> plan_fewest_attackers(const Subject& subject, const Context& context);
/// The sums over the cells of attackers^m, for m from 0 to `highest`.
Plan<std::vector<QuasiPolynomial>> plan_moments(const Subject& subject, int highest, const Context& context);

// placements.cpp
Plan<Quotient> plan_cell_safe(const Subject& subject, const MovingCell& cell, const Context& context);
/// The mean and the variance of the number of safe cells.
Plan<Quotient> plan_mean_count(const Subject& subject, const Context& context);
Plan<Quotient> plan_variance_count(const Subject& subject, const Context& context);
Plan<Quotient> plan_mean_given_empty(Subject subject, const Context& context);
Plan<Quotient> plan_peaceful(Subject subject, const Context& context);

/// `whole` less the quotient.
Quotient complement(Quotient part, const Polynomial& whole);

}  // namespace safesquares::formulas
