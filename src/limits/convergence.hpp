// A convergence table in parts: the limit and each finite mean are separate jobs, joined row by row in order.
#pragma once

#include <optional>
#include <vector>

#include "limits/closed_limit.hpp"
#include "limits/richardson.hpp"
#include "limits/table_limit.hpp"
#include "numbers/real.hpp"
#include "safesquares/converge.hpp"

namespace safesquares {

/// What a row can find without the others.
struct FiniteMean {
  ConvergenceRow row;
  std::optional<Rational> exact;
  Interval value;
  std::optional<Interval> error;
};

class ConvergencePlan {
 public:
  /// With no sides, it picks the default ones.
  ConvergencePlan(CubeFamily family, Piece piece, std::vector<Integer> sides, int digits, const Model& model,
                  const Context& context);

  const std::vector<Integer>& sides() const { return sides_; }
  Plan<TableLimit> plan_limit() const;
  /// With `exact`, it also forms the fraction.
  Plan<FiniteMean> plan_mean(const Integer& n, bool exact, const Context& context) const;

 private:
  friend class ConvergenceRows;

  CubeFamily family_;
  Piece piece_;
  std::vector<Integer> sides_;
  int digits_;
  Model model_;
  LimitShape shape_;
  /// Enough for what cancels in the errors, the rates and the extrapolation.
  int working_digits_ = 0;
};

/// Completes the rows, which must come in the table's order.
class ConvergenceRows {
 public:
  ConvergenceRows(const ConvergencePlan& plan, TableLimit limit);
  ConvergenceRow add(const FiniteMean& mean);

 private:
  std::optional<Decimal> rate_from_previous(const FiniteMean& mean) const;

  int digits_;
  TableLimit limit_;
  Richardson richardson_;
  std::optional<FiniteMean> previous_;
};

}  // namespace safesquares
