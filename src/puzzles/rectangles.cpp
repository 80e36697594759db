// A box picks two of the n + 1 walls on each axis. A cube of side s + 1 has f(s) = prod (n_i - s) places, for
// s below the shortest side m. As f has degree k, k + 1 of its values give their sum.
#include <algorithm>
#include <cmath>
#include <functional>
#include <map>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "puzzles/tilings.hpp"

namespace safesquares {
namespace {

RectangleCount rectangles_by_formula(const Board& board, const Context& context) {
  std::map<Integer, std::uint64_t> sides;
  for (const Integer& side : board.sides()) ++sides[side];
  const auto product = [&](const std::function<Integer(const Integer&)>& factor) {
    Integer all = 1;
    for (const auto& [side, axes] : sides) {
      context.throw_if_stopped();
      all *= power(factor(side), axes);
    }
    return all;
  };
  const auto places = [&](std::size_t s) {
    return product([&](const Integer& n) -> Integer { return n - s; });
  };
  return {sum_over_range(places, board.sides().size(), sides.begin()->first, &context),
          product([](const Integer& n) -> Integer { return n * (n + 1) / 2; })};
}

/// The slow twin tries every pair of a lowest and a highest corner.
RectangleCount rectangles_by_corners(const Board& board, const Context& context) {
  const Grid grid(board);
  RectangleCount count;
  Point low(grid.dimension());
  Point high(grid.dimension());
  Point extent(grid.dimension());
  do {
    do {
      context.throw_if_stopped();
      std::ranges::transform(high, low, extent.begin(), std::minus());
      const auto [least, most] = std::ranges::minmax(extent);
      if (least >= 0) ++count.rectangles;
      if (least >= 0 && least == most) ++count.squares;
    } while (grid.advance(high));
  } while (grid.advance(low));
  return count;
}

}  // namespace

Plan<RectangleCount> plan_rectangles(const Board& board, const Context& context) {
  if (board.is_torus()) throw InputError("rectangles are counted in a box, and not on a torus");
  check_supported(features_of(board), Feature::box, "the number of rectangles");
  if (by_definition(context)) {
    return {"definition",
            {std::pow(approximate(board.cell_count()), 2) * seconds_per::allocation, 0},
            [=](const Context& running) { return rectangles_by_corners(board, running); }};
  }
  const auto terms = std::min(*std::ranges::min_element(board.sides()), Integer(board.dimension() + 1))
                         .convert_to<std::size_t>();
  const double words = static_cast<double>(bit_length(board.cell_count())) / 32 + 1;
  const auto count = static_cast<double>(terms);
  return {"formula",
          {seconds_per::word_operation * words * count * (count + 100 * std::log2(words + 1)),
           8 * words * (count + 10)},
          [=](const Context& running) { return rectangles_by_formula(board, running); }};
}

RectangleCount count_rectangles(const Board& board, const Context& context) {
  return execute(plan_rectangles(board, context), context, "counting the rectangles");
}

}  // namespace safesquares
