// Estimates a limit from finite boards. The expansion in 1/n depends on the residue of n, so this finds that
// period, picks sides that suit it, and applies Richardson's method within each class.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/interval.hpp"
#include "limits/limit_plan.hpp"

namespace safesquares {

struct SidePeriod {
  /// The low orders of the expansion depend on n modulo this divisor of `whole`.
  Integer low;
  /// This period serves for the high orders too.
  Integer whole;
  /// `whole` is only a guess for hyper-bishops, and for most riders on tori and in the variance.
  bool proven = false;
};

/// Throws `InputError` for a family outside the theory of limits.
SidePeriod side_period(const Family& family, LimitOf of, const Context& context);

/// A table whose sides were not given takes about this many seconds at most, and has at least so many rows.
inline constexpr double default_table_seconds = 3;
inline constexpr std::size_t fewest_default_rows = 2;

using RowCost = std::function<Cost(const Integer&)>;

/// Picks sides in one residue class, on which the pieces fit, and that take a few seconds at most by
/// `row_cost`.
std::vector<Integer> default_sides(const Family& family, const SidePeriod& period, const RowCost& row_cost);

/// For each stride and each residue class of n, this keeps a tableau of Neville's for the values and one for
/// their logarithms, which do better where the values span many powers of ten. Of all positive estimates that
/// use the newest value, it takes the one that moved least, for its size, over its last two orders.
class Richardson {
 public:
  /// Higher orders gain little, and each costs guard bits.
  static constexpr std::size_t max_order = 30;

  /// The whole period may be too long to use, so its short divisors serve as strides too.
  explicit Richardson(const SidePeriod& period);

  /// Takes the next value, and estimates the limit. Returns nothing until some estimate has settled.
  /// A value of zero is left out.
  std::optional<Interval> add(const Integer& n, const Interval& value);

 private:
  struct Candidate {
    Interval estimate;
    bool is_logarithm = false;
    Interval doubt;
  };

  struct Tableau {
    /// The newest side comes first.
    std::vector<Integer> sides;
    /// Entry j fits a polynomial in 1/n through the j + 1 newest values.
    std::vector<Interval> estimates;

    void add(const Integer& n, const Interval& value);
    /// Replaces `best` by any entry that is in less doubt.
    void offer(bool logarithms, std::optional<Candidate>& best) const;
  };

  /// The keys are the stride, and then the residue.
  std::map<Integer, std::map<Integer, std::pair<Tableau, Tableau>>> tableaux_;
};

}  // namespace safesquares
