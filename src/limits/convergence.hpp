// A convergence table in parts: the limit and each finite value are separate jobs, joined row by row in
// order.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "limits/limit_plan.hpp"
#include "limits/period.hpp"
#include "limits/richardson.hpp"
#include "limits/table_limit.hpp"
#include "safesquares/converge.hpp"

namespace safesquares {

/// What a table follows as n grows.
struct GrowingValue {
  /// The number of pieces at this n.
  std::function<Integer(const Integer&)> pieces;
  /// A fraction if that is wanted.
  std::function<Plan<Value>(const Integer&, Want, const Context&)> plan_value;
  /// Takes the digits to show, and those to work with.
  std::function<TableLimitPlan(int, int, const Context&)> plan_limit;
  SidePeriod period;
  /// Picks sides for which `row_cost` is small.
  std::function<std::vector<Integer>(const RowCost&)> default_sides;
};

/// The mean, or p times the variance, of one piece at a density.
GrowingValue growing_value(const LimitQuestion& question, const Context& context);

class ConvergencePlan {
 public:
  /// With no sides, it picks the default ones.
  ConvergencePlan(GrowingValue value, std::vector<Integer> sides, int digits, const Context& context);

  const std::vector<Integer>& sides() const { return sides_; }
  /// Why the limit, or some of its digits, are missing. Empty if nothing is.
  const std::string& note() const { return limit_.note; }
  /// It gives nothing where no limit can be proven.
  const Plan<std::optional<Value>>& plan_limit() const { return limit_.plan; }
  /// With `exact` it is a fraction.
  Plan<Value> plan_row(const Integer& n, bool exact, const Context& context) const;

 private:
  friend class ConvergenceRows;
  GrowingValue value_;
  std::vector<Integer> sides_;
  int digits_;
  /// Enough for what cancels in the errors, the rates and the extrapolation.
  int working_digits_ = 0;
  TableLimitPlan limit_;
};

/// Completes the rows, which must come in the table's order.
class ConvergenceRows {
 public:
  ConvergenceRows(const ConvergencePlan& plan, const std::optional<Value>& limit, Context context);
  ConvergenceRow add(const Integer& n, const Value& value);

 private:
  struct Enclosures {
    Integer n;
    Interval value;
    std::optional<Interval> error = {};
  };

  /// Sets the limit and the errors, and returns an enclosure of the error.
  Interval compare(const Real& value, ConvergenceRow& row) const;
  std::optional<Decimal> rate_from_previous(const Enclosures& current) const;

  std::function<Integer(const Integer&)> pieces_;
  int digits_;
  Precision precision_;
  Context context_;
  std::optional<Real> limit_;
  std::optional<Decimal> limit_decimal_;
  Richardson richardson_;
  std::optional<Enclosures> previous_;
};

}  // namespace safesquares
