#include "placements/search/programme.hpp"

#include <algorithm>
#include <utility>

#include "board/symmetry.hpp"

namespace safesquares {
namespace {

/// Rows times variables. It also keeps the sums of `PricedBound` below 2^(20 + 10 + 30).
constexpr std::size_t most_tableau_entries = std::size_t{1} << 20U;
constexpr double highest_price = 1024;
constexpr int most_symmetries = 4000;

/// A maximal clique through an edge, grown by the vertex that leaves the most others to choose from.
Vertices grow_clique(const AttackGraph& graph, std::size_t one, std::size_t other) {
  const SetLoops loops(graph.words);
  Vertices clique{one};
  Bits common(graph.row(one), graph.row(one) + graph.words);
  clear_bit(common.data(), one);
  for (std::size_t next = other;;) {
    clique.push_back(next);
    loops.intersect(common.data(), common.data(), graph.row(next));
    clear_bit(common.data(), next);
    std::pair<std::size_t, std::size_t> best;
    loops.each_member(common.data(), [&](std::size_t vertex) {
      best = std::max(best, {loops.count_common(common.data(), graph.row(vertex)), vertex});
    });
    if (best.first == 0) return clique;
    next = best.second;
  }
}

/// Cliques that hold every edge; it gives up when it has more than `most`.
std::vector<Vertices> cliques_over_edges(const AttackGraph& graph, std::size_t most) {
  std::vector<Vertices> cliques;
  AttackGraph unheld = graph;
  for (std::size_t one = 0; one < graph.size(); ++one) {
    for (std::size_t other = one + 1; other < graph.size() && cliques.size() <= most; ++other) {
      if (!has_bit(unheld.row(one), other)) continue;
      cliques.push_back(grow_clique(graph, one, other));
      for (const std::size_t from : cliques.back()) {
        for (const std::size_t to : cliques.back()) clear_bit(unheld.row(from), to);
      }
    }
  }
  return cliques;
}

}  // namespace

std::optional<Programme> programme_for(SearchGoal goal, const AttackGraph& graph, const Grid& grid) {
  const std::size_t most_rows = most_tableau_entries / graph.size();
  if (goal == SearchGoal::safest || graph.size() > most_rows || Group(grid.board()).order() > most_symmetries)
    return std::nullopt;
  Programme programme;
  if (goal == SearchGoal::peaceful) {
    programme.sign = -1;
    programme.rows = cliques_over_edges(graph, most_rows);
    if (programme.rows.size() > most_rows) return std::nullopt;
  } else {
    for (std::size_t cell = 0; cell < graph.size(); ++cell)
      programme.rows.push_back(members_of(Bits(graph.row(cell), graph.row(cell) + graph.words)));
  }
  programme.columns.resize(graph.size());
  for (std::size_t row = 0; row < programme.rows.size(); ++row) {
    for (const std::size_t vertex : programme.rows[row]) programme.columns[vertex].push_back(row);
  }
  const Vertices vertices = graph.vertices_by_cell();
  Group(grid.board()).for_each([&](const Symmetry& symmetry) {
    const std::vector<std::int64_t> images = images_under(symmetry, grid);
    Vertices& mapped = programme.symmetries.emplace_back();
    for (const std::int64_t cell : graph.cells)
      mapped.push_back(vertices[static_cast<std::size_t>(images[static_cast<std::size_t>(cell)])]);
  });
  return programme;
}

void PricedBound::compute(const Programme& programme, const std::vector<Choice>& choices,
                          const std::vector<double>& prices) {
  objective = 0;
  reduced_costs.assign(choices.size(), programme.sign * one);
  for (std::size_t row = 0; row < prices.size(); ++row) {
    // The test also fails for a NaN.
    const bool is_priced = prices[row] > 0;
    if (!is_priced) continue;
    const std::int64_t price =
        programme.sign * static_cast<std::int64_t>(std::min(prices[row], highest_price) * one);
    objective += price;
    for (const std::size_t vertex : programme.rows[row]) reduced_costs[vertex] -= price;
  }
  for (std::size_t vertex = 0; vertex < choices.size(); ++vertex) {
    if (choices[vertex] == Choice::piece) objective += reduced_costs[vertex];
    if (choices[vertex] == Choice::open) objective += std::min<std::int64_t>(reduced_costs[vertex], 0);
  }
}

}  // namespace safesquares
