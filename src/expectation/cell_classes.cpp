#include "expectation/cell_classes.hpp"

#include "base/integers.hpp"
#include "board/board_shape.hpp"
#include "census/census_plan.hpp"
#include "census/orbits.hpp"

namespace safesquares::armies {

double count_cell_classes(const Board& board, const Cell& only) {
  return !only.empty() || board.is_torus() ? 1 : approximate(count_rings(board));
}

void for_each_cell_class(const Board& board, const Cell& only, const Context& context,
                         const std::function<void(std::size_t, const Cell&, const Integer&)>& visit) {
  if (!only.empty() || board.is_torus())
    return visit(0, only.empty() ? board.centre() : only, board.cell_count());
  std::vector<AxisClasses<Integer>> classes;
  std::vector<std::size_t> axes;
  for (const AxisGroup& group : axis_groups(board)) {
    classes.push_back(mirror_classes<Integer>(group));
    axes.insert(axes.end(), group.axes.begin(), group.axes.end());
  }
  const auto visit_tuple = [&](std::size_t worker, std::size_t /*rank*/, const Tuple& tuple,
                               const Integer& cells) {
    Cell cell(axes.size());
    for (std::size_t index = 0; index < axes.size(); ++index) cell[axes[index]] = tuple[index] + 1;
    visit(worker, cell, cells);
  };
  constexpr double seconds_each = 5e-4;
  Orbits(std::move(classes)).for_each(context, seconds_each, visit_tuple);
}

}  // namespace safesquares::armies
