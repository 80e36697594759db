// Richardson's method for a sequence whose expansion in 1/n depends on the residue of n.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "base/interval.hpp"

namespace safesquares {

/// For each stride and each residue class of n, keeps a tableau of Neville's for the values and one for their
/// logarithms, which do better where the values span many powers of ten. Of all positive estimates that use
/// the newest value, it takes the one that moved least, for its size, over its last two orders.
class Richardson {
 public:
  /// Higher orders gain little, and each costs guard bits.
  static constexpr std::size_t most_order = 30;

  /// Each stride is a candidate for the period.
  explicit Richardson(const std::vector<Integer>& strides);

  /// Takes the next value, and estimates the limit. Empty until some estimate has settled.
  /// A value of zero is left out.
  std::optional<Interval> add(const Integer& n, const Interval& value);

 private:
  struct Candidate {
    Interval estimate;
    bool is_logarithm = false;
    Interval doubt;
  };

  struct Tableau {
    /// The newest first.
    std::vector<Integer> sides;
    /// Entry j fits a polynomial in 1/n through the j + 1 newest values.
    std::vector<Interval> estimates;

    void add(const Integer& n, const Interval& value);
    /// Replaces `best` by any entry that is in less doubt.
    void offer(bool logarithms, std::optional<Candidate>& best) const;
  };

  /// By stride, then by residue.
  std::map<Integer, std::map<Integer, std::pair<Tableau, Tableau>>> tableaux_;
};

}  // namespace safesquares
