// Whole-number counts as formulas in n: through exact values where bounds are proven, and else by flats.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "formulas/bounds.hpp"
#include "formulas/quasi_polynomial.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::formulas {

/// The question has a meaning, but no formula for it can be proven here.
class NoFormula : public InputError {
 public:
  using InputError::InputError;
};

using Counts = std::vector<QuasiPolynomial>;

/// The way to some counts through their values.
struct ByValues {
  std::optional<Bounds> bounds;
  int degree = 0;
  std::function<Plan<std::vector<Integer>>(const Integer& n, const Context&)> values;
};

/// The way to the same counts through those of tuples. Without `assemble` there is none.
struct ByFlats {
  std::vector<TupleGraph> graphs = {};
  std::function<Counts(Counts, const Context&)> assemble = {};
  /// There is none only because the graphs are far too large.
  bool too_many = false;
};

/// Takes the quicker way. A context may force one, as "interpolation" or "arrangement". Throws `NoFormula` if
/// neither applies.
Plan<Counts> plan_counts(const Geometry& geometry, const ByValues& by_values, const ByFlats& by_flats,
                         const Context& context);

}  // namespace safesquares::formulas
