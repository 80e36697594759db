// Domination and peace as programmes in variables x that are 0 or 1, one for each vertex:
//
//   minimise sign * sum(x),  subject to  sign * sum(x over the row) >= sign  for each row.
//
// With sign 1 a row holds the attackers of a cell. With sign -1 it holds cells that all attack each other.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "board/grid.hpp"
#include "placements/attack_graph.hpp"
#include "placements/search_task.hpp"

namespace safesquares {

enum class Choice : std::uint8_t { open, piece, empty };

struct Programme {
  int sign = 1;
  std::vector<Vertices> rows;
  /// The rows that each variable is in.
  std::vector<Vertices> columns;
  /// The images of the vertices under each rotation and reflection of the board.
  std::vector<Vertices> symmetries;
};

/// Empty if it is too large for a dense tableau, and for the goal `safest`.
std::optional<Programme> programme_for(SearchGoal goal, const AttackGraph& graph, const Grid& grid);

/// A lower bound on the objective, which is exact for whatever prices it is given: for prices y >= 0 on the
/// rows, every solution has  objective >= sign * sum(y) + sum over the variables of x * reduced cost,
/// where the reduced cost is sign * (1 - the prices of the variable's rows). All is in units of 2^-30.
struct PricedBound {
  static constexpr std::int64_t one = std::int64_t{1} << 30U;

  void compute(const Programme& programme, const std::vector<Choice>& choices,
               const std::vector<double>& prices);

  std::int64_t objective = 0;
  /// Of the open variables.
  std::vector<std::int64_t> reduced_costs;
};

}  // namespace safesquares
