// Richardson's method for a sequence whose expansion in 1/n depends on the residue of n.
#pragma once

#include <map>
#include <optional>
#include <vector>

#include "numbers/interval.hpp"

namespace safesquares {

/// For each stride, keeps a tableau of Neville's for each residue class of n. Of all their entries that use
/// the newest value, it takes the one that moved least over its last two orders.
class Richardson {
 public:
  /// Higher orders gain little, and each costs guard bits.
  static constexpr std::size_t most_order = 30;

  /// Each stride is a candidate for the period.
  explicit Richardson(const std::vector<Integer>& strides);

  /// Takes the next value, and estimates the limit. Empty when no class has an earlier value at another n.
  std::optional<Interval> add(const Integer& n, const Interval& value);

 private:
  struct Tableau {
    /// The newest first.
    std::vector<Integer> sides;
    /// Entry j fits a polynomial in 1/n through the j + 1 newest values.
    std::vector<Interval> estimates;

    void add(const Integer& n, const Interval& value);
  };

  /// By stride, then by residue.
  std::map<Integer, std::map<Integer, Tableau>> tableaux_;
};

}  // namespace safesquares
