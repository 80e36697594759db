// The cells over which an army's mean is taken: one of each class under the board's symmetries.
#pragma once

#include <functional>

#include "base/plan.hpp"
#include "safesquares/board.hpp"

namespace safesquares::armies {

/// `only` is one cell, or empty for the whole board.
double count_cell_classes(const Board& board, const Cell& only);

/// Visits a cell of each class, with the size of the class. The weights add up to N, so `only` gets N. The
/// worker's number is below `context.threads()`.
void for_each_cell_class(
    const Board& board, const Cell& only, const Context& context,
    const std::function<void(std::size_t worker, const Cell&, const Integer& cells)>& visit);

}  // namespace safesquares::armies
