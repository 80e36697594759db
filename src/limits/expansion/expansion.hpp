// The expansion of the mean in 1/n, with or without explicit bounds on what it leaves out. docs/expansions.md
// has the proofs.
#pragma once

#include <memory>
#include <vector>

#include "base/bounded_series.hpp"
#include "base/plan.hpp"
#include "base/value.hpp"
#include "board/family.hpp"

namespace safesquares {

/// The mean has the term value / n^order when n is in the class. The value is a closed form, or for
/// hyper-bishops and hyper-queens on a box a number to enclose.
struct Coefficient {
  int order = 0;
  ResidueClass n_class;
  Value value;
};

/// Whether coefficients past the limit are known for this piece on these boards.
bool has_expansion(const Family& family);

/// The coefficients ascend by order and then by residue. The cost includes rounding each to `digits` digits.
/// Throws `InputError` unless `has_expansion`.
Plan<std::vector<Coefficient>> plan_coefficients(const Family& family, int terms, int digits,
                                                 const Context& context, const Integer& attacked = 0);

/// The mean for the sides of one class that have room for their pieces.
struct BoundedExpansion {
  ResidueClass n_class;
  /// These are the coefficients from the limit up to the order that was asked for.
  std::vector<Value> coefficients;
  /// It encloses those, and perhaps more. At least one of its bounds has an order above that asked for.
  BoundedSeries series;
};

/// Questions about one family may share this, so that they share their work.
struct ExpansionCache;
std::shared_ptr<ExpansionCache> make_expansion_cache();

/// Splits the class into those that decide the coefficients up to the order. Order 0 is known for every
/// piece that has a limit, and others where `has_expansion`; else this throws as `plan_limit` does. More
/// `effort`, from 0 up, makes the bounds sharper, if anything can.
Plan<std::vector<BoundedExpansion>> plan_bounded_expansions(
    const Family& family, int order, const ResidueClass& n_class, int effort, const Context& context,
    const std::shared_ptr<ExpansionCache>& cache = make_expansion_cache());

}  // namespace safesquares
