// The ways to take a census of pairs, one file each. A method that does not apply gives no plan.
#pragma once

#include <array>
#include <optional>

#include "base/histogram.hpp"
#include "base/plan.hpp"
#include "board/moves.hpp"
#include "safesquares/model.hpp"

namespace safesquares::pairs {

struct Job {
  Board board;  ///< Its sides ascend.
  Moves moves;
  OwnCell own_cell;
  /// For estimates: at least the most attackers of any cell.
  double most_attackers;
  /// For estimates of memory.
  int threads;
};

struct Method : Plan<Histogram> {
  /// Set by a method that knows about how long its histogram is at most.
  std::optional<double> entries;
};

std::optional<Method> by_definition(const Job& job);
std::optional<Method> by_differing_axes(const Job& job);
std::optional<Method> by_near_pairs(const Job& job);
std::optional<Method> by_crossings(const Job& job);
std::optional<Method> by_trapezoids(const Job& job);
std::optional<Method> by_box_sums(const Job& job);
std::optional<Method> by_cosets(const Job& job);
std::optional<Method> by_autocorrelation(const Job& job);

inline constexpr std::array all_methods{by_definition, by_differing_axes, by_near_pairs, by_crossings,
                                        by_trapezoids, by_cosets,         by_box_sums,   by_autocorrelation};

}  // namespace safesquares::pairs
