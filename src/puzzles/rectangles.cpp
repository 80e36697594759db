// A box picks two of the n + 1 walls on each axis. Round an axis that wraps it picks a first cell and a
// length below n, or else the whole ring. A cube of side s + 1 has f(s) = prod (n_i - s) places, for s below
// the shortest side, where an axis that wraps gives n_i instead. As f has degree k at most, k + 1 of its
// values give their sum. A box may hold no removed cell.
#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "puzzles/tilings.hpp"

namespace safesquares {
namespace {

/// The places of so many consecutive cells along an axis that has as many or more.
Integer places_along(const Integer& side, bool wraps, const Integer& length) {
  return wraps && length < side ? side : Integer(side - length + 1);
}

/// The same for all lengths together.
Integer arcs_along(const Integer& side, bool wraps) {
  return wraps ? Integer(side * (side - 1) + 1) : Integer(side * (side + 1) / 2);
}

RectangleCount rectangles_by_formula(const Board& board, const Context& context) {
  const std::vector<AxisGroup> groups = axis_groups(board);
  const auto product = [&](const std::function<Integer(const AxisGroup&)>& factor) {
    Integer all = 1;
    for (const AxisGroup& group : groups) {
      context.throw_if_stopped();
      all *= power(factor(group), group.axes.size());
    }
    return all;
  };
  const auto places = [&](const Integer& s) {
    return product([&](const AxisGroup& group) { return places_along(group.side, group.wraps, s + 1); });
  };
  // The largest cubes may go all the way round.
  const Integer last = groups.front().side - 1;
  return {sum_over_range(places, board.sides().size(), last, &context) + places(last),
          product([](const AxisGroup& group) { return arcs_along(group.side, group.wraps); })};
}

/// Chooses the box along one axis after the other, and keeps the cells of the later axes that are free all
/// through it. Along the last axis it counts the runs of those.
class RectangleSweep {
 public:
  RectangleSweep(const Board& board, const Context& context) : grid_(board), context_(&context) {
    // The axes ascend, and those of one cell leave no choice.
    const auto thin = static_cast<std::size_t>(std::ranges::count(grid_.sides(), 1));
    std::vector<std::uint8_t> free(static_cast<std::size_t>(grid_.size()), 1);
    for (const std::int64_t hole : grid_.holes()) free[static_cast<std::size_t>(hole)] = 0;
    choose(std::min(thin, grid_.dimension() - 1), free, thin > 0 ? 1 : no_length_yet);
  }

  RectangleCount count() const { return {from_128_bits(squares_), from_128_bits(rectangles_)}; }

 private:
  static constexpr std::size_t no_length_yet = 0;
  static constexpr std::size_t unequal_lengths = SIZE_MAX;

  void choose(std::size_t axis, const std::vector<std::uint8_t>& free, std::size_t common_length) {
    context_->throw_if_stopped();
    if (axis + 1 == grid_.dimension()) return count_runs(free, common_length);
    const auto side = static_cast<std::size_t>(grid_.sides()[axis]);
    const std::size_t slice = free.size() / side;
    std::vector<std::uint8_t> throughout;
    for (std::size_t first = 0; first < side; ++first) {
      throughout.assign(slice, 1);
      const std::size_t longest = grid_.wraps(axis) && first > 0 ? side - 1 : side - first;
      for (std::size_t length = 1; length <= longest && std::ranges::find(throughout, 1) != throughout.end();
           ++length) {
        std::ranges::transform(throughout,
                               std::span(free).subspan((first + length - 1) % side * slice, slice),
                               throughout.begin(), std::bit_and<>());
        const bool equal = common_length == no_length_yet || common_length == length;
        choose(axis + 1, throughout, equal ? length : unequal_lengths);
      }
    }
  }

  /// A cell is the last of as many boxes as the run that ends there has cells.
  void count_runs(const std::vector<std::uint8_t>& free, std::size_t common_length) {
    const std::size_t side = free.size();
    std::size_t run = grid_.wraps(grid_.dimension() - 1)
                          ? static_cast<std::size_t>(std::find(free.rbegin(), free.rend(), 0) - free.rbegin())
                          : 0;
    if (run == side) {
      rectangles_ += __uint128_t{side} * (side - 1) + 1;
      if (common_length <= side) squares_ += common_length < side ? side : 1;
      return;
    }
    __uint128_t rectangles = 0;
    std::size_t squares = 0;
    for (const std::uint8_t is_free : free) {
      run = is_free != 0 ? run + 1 : 0;
      rectangles += run;
      squares += run >= common_length ? 1 : 0;
    }
    rectangles_ += rectangles;
    squares_ += squares;
  }

  Grid grid_;
  const Context* context_;
  /// Each cell that is looked at adds less than 2^62, so these could wrap only after centuries.
  __uint128_t squares_ = 0;
  __uint128_t rectangles_ = 0;
};

/// The slow twin tries every pair of a first and a last corner.
RectangleCount rectangles_by_corners(const Board& board, const Context& context) {
  const Grid grid(board);
  RectangleCount count;
  Point low(grid.dimension());
  Point high(grid.dimension());
  Point extent(grid.dimension());
  const auto past_low = [&](const Point& point, std::size_t axis) {
    return point[axis] - low[axis] + (grid.wraps(axis) && point[axis] < low[axis] ? grid.sides()[axis] : 0);
  };
  const auto is_inside = [&](std::int64_t cell) {
    const Point point = grid.point_at(cell);
    std::size_t axis = 0;
    while (axis < point.size() && past_low(point, axis) >= 0 && past_low(point, axis) <= extent[axis]) ++axis;
    return axis == point.size();
  };
  do {
    do {
      context.throw_if_stopped();
      for (std::size_t axis = 0; axis < extent.size(); ++axis) {
        extent[axis] = past_low(high, axis);
        // A whole ring counts only from its first cell.
        if (extent[axis] + 1 == grid.sides()[axis] && low[axis] > 0) extent[axis] = -1;
      }
      const auto [least, most] = std::ranges::minmax(extent);
      if (least < 0 || std::ranges::any_of(grid.holes(), is_inside)) continue;
      ++count.rectangles;
      if (least == most) ++count.squares;
    } while (grid.advance(high));
  } while (grid.advance(low));
  return count;
}

Plan<RectangleCount> plan_rectangle_sweep(const Board& board) {
  double looked_at = 1;
  for (const AxisGroup& group : axis_groups(board))
    looked_at *= std::pow(approximate(arcs_along(group.side, group.wraps)), group.axes.size());
  const double longest = approximate(std::ranges::max(board.sides()));
  return {
      "sweep",
      {4 * looked_at / longest * (1 + 10 / longest) * seconds_per::word_operation,
       2 * approximate(box_cell_count(board))},
      [=](const Context& running) { return RectangleSweep(with_ascending_sides(board), running).count(); }};
}

}  // namespace

Plan<RectangleCount> plan_rectangles(const Board& board, const Context& context) {
  if (by_definition(context)) {
    return {"definition",
            {std::pow(approximate(box_cell_count(board)), 2) * static_cast<double>(board.holes().size() + 1) *
                 seconds_per::allocation,
             0},
            [=](const Context& running) { return rectangles_by_corners(board, running); }};
  }
  if (!board.holes().empty()) return plan_rectangle_sweep(board);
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
