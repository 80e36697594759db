#include "placements/attack_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/integers.hpp"
#include "board/attack_table.hpp"
#include "board/symmetry.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Sets `displacements` to the absolute displacement from this cell to each cell, as `reaches` takes it.
void displace_from(std::int64_t cell, const Grid& grid, std::vector<std::int64_t>& displacements) {
  const Point from = grid.point_at(cell);
  displacements[0] = 0;
  for (std::size_t axis = grid.dimension(); axis-- > 0;) {
    const std::int64_t stride = grid.strides()[axis];
    for (std::int64_t to = grid.sides()[axis]; to-- > 0;) {
      const std::int64_t offset = std::abs(to - from[axis]) * stride;
      std::transform(displacements.begin(), displacements.begin() + stride,
                     displacements.begin() + to * stride, [&](std::int64_t inner) { return inner + offset; });
    }
  }
}

/// Finds the cells that a piece attacks: by following its displacements if they are few, which makes the
/// graph of a large board in a moment, and otherwise by trying every cell.
class AttackedCells {
 public:
  explicit AttackedCells(const AttackTable& table) : table_(&table) {
    const Grid& grid = table.grid();
    for (std::int64_t index = 0; index < grid.size(); ++index) {
      if (!table.reaches(index)) continue;
      few_.push_back(grid.point_at(index));
      if (8 * std::ssize(few_) * static_cast<std::int64_t>(grid.dimension()) <= grid.size()) continue;
      displacements_.resize(static_cast<std::size_t>(grid.size()));
      return;
    }
  }

  template <typename Visit>
  void each_from(std::int64_t cell, const Visit& visit) {
    if (displacements_.empty()) {
      const Point from = table_->grid().point_at(cell);
      for (const Point& lengths : few_) follow(from, lengths, 0, cell, visit);
      return;
    }
    displace_from(cell, table_->grid(), displacements_);
    for (std::size_t to = 0; to < displacements_.size(); ++to) {
      if (table_->reaches(displacements_[to])) visit(to);
    }
  }

 private:
  /// Goes both ways along each axis from `axis` on.
  template <typename Visit>
  void follow(const Point& from, const Point& lengths, std::size_t axis, std::int64_t cell,
              const Visit& visit) const {
    if (axis == from.size()) return visit(static_cast<std::size_t>(cell));
    const Grid& grid = table_->grid();
    const std::int64_t offset = lengths[axis] * grid.strides()[axis];
    if (from[axis] + lengths[axis] < grid.sides()[axis])
      follow(from, lengths, axis + 1, cell + offset, visit);
    if (offset > 0 && from[axis] >= lengths[axis]) follow(from, lengths, axis + 1, cell - offset, visit);
  }

  const AttackTable* table_;
  std::vector<Point> few_;
  /// Empty if the displacements are few.
  std::vector<std::int64_t> displacements_;
};

/// Large orbits save the most, and strong cells end a search soonest, so these come first.
std::vector<std::vector<std::int64_t>> orbits_in_search_order(const AttackTable& table,
                                                              const Context& context) {
  std::vector<std::vector<std::int64_t>> orbits = Group(table.grid().board()).cell_orbits();
  AttackedCells attacked(table);
  std::vector<std::int64_t> attackers(static_cast<std::size_t>(table.grid().size()));
  for (const auto& orbit : orbits) {
    context.throw_if_stopped();
    attacked.each_from(orbit.front(),
                       [&](std::size_t) { ++attackers[static_cast<std::size_t>(orbit.front())]; });
  }
  std::ranges::sort(orbits, std::greater(), [&](const std::vector<std::int64_t>& orbit) {
    return std::tuple(orbit.size(), attackers[static_cast<std::size_t>(orbit.front())], -orbit.front());
  });
  return orbits;
}

/// Takes the part that contains `start` out of `unseen`; ascending.
std::vector<std::size_t> take_component(const AttackGraph& graph, std::size_t start, Bits& unseen) {
  const SetLoops loops(graph.words);
  std::vector<std::size_t> members{start};
  clear_bit(unseen.data(), start);
  Bits fresh(graph.words);
  for (std::size_t next = 0; next < members.size(); ++next) {
    loops.intersect(fresh.data(), unseen.data(), graph.row(members[next]));
    loops.subtract(unseen.data(), unseen.data(), fresh.data());
    loops.each_member(fresh.data(), [&](std::size_t vertex) { members.push_back(vertex); });
  }
  std::ranges::sort(members);
  return members;
}

/// A symmetry that maps one vertex of a component to another keeps the component, so orbits carry over.
AttackGraph component_graph(const AttackGraph& graph, const std::vector<std::size_t>& members,
                            std::vector<std::size_t>& renumbered, const Context& context) {
  AttackGraph part;
  part.words = words_for(members.size());
  part.rows.resize(members.size() * part.words);
  std::size_t orbit_end = 0;
  for (std::size_t index = 0; index < members.size(); ++index) {
    const std::size_t vertex = members[index];
    renumbered[vertex] = index;
    part.cells.push_back(graph.cells[vertex]);
    if (vertex >= orbit_end) {
      orbit_end = std::ranges::upper_bound(graph.orbits, vertex, {}, &Orbit::end)->end;
      part.orbits.push_back({index, index});
    }
    ++part.orbits.back().end;
  }
  for (std::size_t index = 0; index < members.size(); ++index) {
    context.throw_if_stopped();
    SetLoops(graph.words).each_member(graph.row(members[index]), [&](std::size_t vertex) {
      set_bit(part.row(index), renumbered[vertex]);
    });
  }
  return part;
}

}  // namespace

Vertices AttackGraph::vertices_by_cell() const {
  Vertices vertices(size());
  for (std::size_t vertex = 0; vertex < size(); ++vertex)
    vertices[static_cast<std::size_t>(cells[vertex])] = vertex;
  return vertices;
}

Vertices members_of(const Bits& set) {
  Vertices members;
  SetLoops(set.size()).each_member(set.data(), [&](std::size_t vertex) { members.push_back(vertex); });
  return members;
}

void check_graph_size(const Board& board) {
  if (board.cell_count() <= most_graph_cells) return;
  throw TooLargeError(fmt::format("the board has {} cells, and placements are counted on at most {}",
                                  brief(board.cell_count()), most_graph_cells));
}

Cost attack_graph_cost(const Problem& problem) {
  const double cells = approximate(problem.board.cell_count());
  // Room for the matrix, a copy by components or closed under a symmetry, and the orbits' shares.
  return AttackTable::cost(problem.board, problem.moves) +
         Cost{1.2e-9 * cells * cells, cells * (cells / 2 + 256)};
}

bool graph_is_quick(const Problem& problem, const Context& context) {
  const Cost cost = attack_graph_cost(problem);
  return cost.seconds < 0.15 && affordable(cost, context);
}

AttackGraph attack_graph(const Problem& problem, const Context& context) {
  const AttackTable table(problem.board, problem.moves, problem.model.own_cell(), context);
  AttackGraph graph;
  for (const auto& orbit : orbits_in_search_order(table, context)) {
    graph.orbits.push_back({graph.size(), graph.size() + orbit.size()});
    graph.cells.insert(graph.cells.end(), orbit.begin(), orbit.end());
  }
  const std::size_t size = graph.size();
  graph.words = words_for(size);
  graph.rows.resize(size * graph.words);
  const Vertices vertex_at = graph.vertices_by_cell();
  AttackedCells attacked(table);
  for (std::size_t from = 0; from < size; ++from) {
    context.throw_if_stopped();
    attacked.each_from(graph.cells[from],
                       [&](std::size_t cell) { set_bit(graph.row(from), vertex_at[cell]); });
  }
  return graph;
}

std::vector<AttackGraph> components_of(AttackGraph graph, const Context& context) {
  std::vector<AttackGraph> parts;
  Bits unseen = bit_range(0, graph.size(), graph.size());
  std::vector<std::size_t> renumbered(graph.size());
  for (std::size_t start = 0; start < graph.size(); ++start) {
    if (!has_bit(unseen.data(), start)) continue;
    const std::vector<std::size_t> members = take_component(graph, start, unseen);
    if (members.size() == graph.size()) break;
    parts.push_back(component_graph(graph, members, renumbered, context));
  }
  if (parts.empty()) parts.push_back(std::move(graph));
  return parts;
}

std::vector<Integer> orbit_shares(std::size_t most) {
  Integer multiple = 1;
  for (std::size_t count = 2; count <= most; ++count) mpz_lcm_ui(raw(multiple), raw(multiple), count);
  std::vector<Integer> shares{multiple};
  for (std::size_t count = 1; count <= most; ++count) shares.push_back(multiple / count);
  return shares;
}

}  // namespace safesquares
