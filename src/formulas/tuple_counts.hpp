// Counts of tuples of cells that attack each other in given ways, as formulas in n, by their flats.
#pragma once

#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "formulas/flats.hpp"
#include "formulas/quasi_polynomial.hpp"

namespace safesquares::formulas {

/// A quick and rough one. The true cost is known only once the flats are listed.
Cost estimate_tuple_count(const Geometry& geometry, const TupleGraph& graph);

/// One count for each graph. Admits the true cost, and gives nothing if that is over `most_seconds`.
std::optional<std::vector<QuasiPolynomial>> count_tuples(const Geometry& geometry,
                                                         const std::vector<TupleGraph>& graphs,
                                                         double most_seconds, const Context& context);

}  // namespace safesquares::formulas
