// The limit of the mean for an army whose counts grow with n.
#pragma once

#include <optional>
#include <vector>

#include "base/plan.hpp"
#include "board/problem.hpp"
#include "safesquares/closed_form.hpp"

namespace safesquares::armies {

struct GrowingKind {
  Piece piece;
  /// The limit of its count over N.
  Rational per_cell;
  /// The limit of its count over N/n; empty if that is infinite.
  std::optional<Rational> per_line;
};

/// For riders and leapers on the boxes with sides shape[i] x n, where the sum of `per_cell` is possible.
/// Under blocking no rider's `per_line` is infinite; without it, that makes the limit 0.
Plan<ClosedForm> plan_limit(std::vector<Integer> shape, const std::vector<GrowingKind>& kinds,
                            const Model& model, bool blocking);

}  // namespace safesquares::armies
