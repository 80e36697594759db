// What the transfer matrix keeps for each state: the lowest terms of the polynomial that counts its paths by
// degree.
//
// No coefficient is negative, so the lowest terms of a sum follow from those of its parts. One term is thus
// a least degree with its count, many are a whole polynomial, and without degrees it is a plain count.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "safesquares/numbers.hpp"

namespace safesquares {

inline constexpr std::size_t no_mark = std::numeric_limits<std::size_t>::max();
inline constexpr std::uint64_t no_degree_limit = (std::uint64_t{1} << 40U) - 1;

struct Weights {
  /// Whether moves have degrees. If not, there is one term, and a state takes a word less.
  bool graded = false;
  /// How many coefficients are kept, from each state's lowest degree up. With 0, nothing is counted.
  std::size_t terms = 1;
  /// Paths of a higher degree are dropped.
  std::uint64_t max_degree = no_degree_limit;
  /// If not 0, moves may leave marks below this number, and those of one path are kept. No path may leave
  /// the same mark twice.
  std::size_t marks = 0;
  /// Soon after its steps have made so many states in all, the engine throws `TooLargeError`.
  std::uint64_t max_work = std::numeric_limits<std::uint64_t>::max();
};

/// A set of paths.
struct PathCounts {
  bool exists = false;
  std::uint64_t lowest = 0;
  /// The paths are counted for each degree from `lowest` up, as far as the weights keep them. Zeros at the
  /// end may be missing.
  std::vector<Integer> counts;
  /// These are the ascending marks of one path of the lowest degree. Of two paths, the one with the least
  /// mark that the other lacks is kept, so threads do not change it.
  std::vector<std::size_t> marks;

  Integer at(std::uint64_t degree) const {
    return degree >= lowest && degree - lowest < counts.size() ? counts[degree - lowest] : Integer(0);
  }
};

}  // namespace safesquares
