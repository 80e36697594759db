// A convergence table in parts: the limit and each finite value are separate jobs, joined row by row in
// order.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "limits/extrapolation.hpp"
#include "limits/limit_plan.hpp"
#include "safesquares/converge.hpp"

namespace safesquares {

/// The limit that a table compares its rows with. It may be known to few digits, or absent.
struct TableLimitPlan {
  Plan<std::optional<Value>> plan;
  /// The limit is shown to this many digits at most.
  int digits = 0;
  /// This says why digits are missing, if any are.
  std::string note = {};
};

/// Plans a table's limit that exists, and is shown to so many digits at most.
TableLimitPlan table_limit(Plan<Value> plan, int digits);

/// Rounds to as many digits as the interval decides, up to `digits`. Returns nothing if it decides none.
std::optional<Decimal> proven_digits(const Interval& value, int digits);

/// What a table follows as n grows.
struct GrowingValue {
  /// The number of pieces at this n.
  std::function<Integer(const Integer&)> pieces;
  /// Plans the value at this n, as a fraction if that is wanted.
  std::function<Plan<Value>(const Integer&, Accuracy, const Context&)> plan_value;
  /// Takes the digits to show, and those to work with.
  std::function<TableLimitPlan(int, int, const Context&)> plan_limit;
  SidePeriod period;
  /// Picks sides for which `row_cost` is small.
  std::function<std::vector<Integer>(const RowCost&)> default_sides;
  /// On a large board, each further digit of a row takes much longer.
  bool expensive_digits = false;
};

/// Follows the mean, or p times the variance, of one piece at a density. The options have no order or class.
GrowingValue growing_value(const Family& family, const LimitOptions& options, const Context& context);

class ConvergencePlan {
 public:
  /// With no sides, it picks the default ones.
  ConvergencePlan(GrowingValue value, std::vector<Integer> sides, int digits, const Context& context);

  const std::vector<Integer>& sides() const { return sides_; }
  /// Says why the limit, or some of its digits, are missing. It is empty if nothing is.
  const std::string& note() const { return limit_.note; }
  /// It gives nothing where no limit can be proven.
  const Plan<std::optional<Value>>& plan_limit() const { return limit_.plan; }
  /// With `exact` the value is a fraction.
  Plan<Value> plan_row(const Integer& n, bool exact, const Context& context) const;

 private:
  friend class ConvergenceRows;
  /// These are the working digits, or fewer where those would be slow.
  int row_digits(const Integer& n, const Context& context) const;

  GrowingValue value_;
  std::vector<Integer> sides_;
  int digits_;
  /// These digits are enough for what cancels in the errors, the rates and the extrapolation.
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

  Precision precision_of(const Real& value) const;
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
