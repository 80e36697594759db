// Counts tours and finds one.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "puzzles/tours/tour_graph.hpp"

namespace safesquares {

inline constexpr std::array<std::string_view, 3> tour_methods{"frontier", "halves", "definition"};

struct TourWants {
  bool count = false;
  bool witness = false;
};

struct TourAnswer {
  /// Set if it was wanted.
  TourCount count = {};
  /// The cells in order, by their indices in the board's `Grid`. It has been checked.
  std::vector<std::int64_t> witness = {};
  /// Why there is no tour; empty if there is one.
  std::string obstacle = {};
};

Plan<TourAnswer> plan_tours(const TourTask& task, TourWants wants, const Context& context);

}  // namespace safesquares
