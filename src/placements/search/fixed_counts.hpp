// For the classes, Burnside's lemma needs the counted placements that each symmetry fixes.
#pragma once

#include <functional>
#include <optional>

#include "placements/search_task.hpp"

namespace safesquares {

/// Plans how many of the counted placements one symmetry fixes.
struct FixedCount {
  Cost cost;
  std::function<Integer(const SearchOutcome& counted, const Context&)> run;
};

/// This serves the dominating placements of a piece that is decided by its occupied lines, as a bishop is.
std::optional<FixedCount> fixed_by_lines(const SearchTask& task, const Symmetry& symmetry,
                                         const Context& context);

}  // namespace safesquares
