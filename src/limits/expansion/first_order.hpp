// A bound of order 1/n on the distance between the mean and its limit, for every piece that has one.
#pragma once

#include <vector>

#include "base/bounded_series.hpp"
#include "board/family.hpp"

namespace safesquares {

/// For pieces with rays or flats, a cell's attackers grow like n^m. For any point u of the cell,
///   alpha(u) n^m - fewer n^(m-1) <= a <= alpha(u) n^m + more n^(m-1),
/// where alpha is the function whose exponential the limit integrates, and is at most `largest`.
struct AttackerGrowth {
  explicit AttackerGrowth(const Family& family);
  /// Bounds a / n^m for every n from the side on.
  Interval most_from(const Integer& side) const;

  Rational largest;
  Rational fewer;
  Rational more;
};

/// The bounds hold in any class of n that has a limit, which `limit` encloses. The density is above 0.
std::vector<RestBound> first_order_rests(const Family& family, const Interval& limit);

}  // namespace safesquares
