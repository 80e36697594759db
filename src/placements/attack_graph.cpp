#include "placements/attack_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/move_set.hpp"
#include "placements/changed_moves.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// The vertex of each cell of the grid. A removed cell has none, and its entry means nothing.
Vertices vertex_of_each_cell(const AttackGraph& graph, const Grid& grid) {
  Vertices vertices(static_cast<std::size_t>(grid.size()));
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex)
    vertices[static_cast<std::size_t>(graph.cells[vertex])] = vertex;
  return vertices;
}

/// Lists attacks as a `MoveSet` does, for a symmetric piece that attacks much of the board, so that every
/// cell is tried. Their entries in the table are made a block at a time, which on short sides is several
/// times as quick as `AttackTable::attacked_from`.
class DenseAttacks {
 public:
  DenseAttacks(const Board& board, const Moves& moves, const Context& context)
      : table_(board, moves, OwnCell::ignored, context), entries_(static_cast<std::size_t>(grid().size())) {}

  const Grid& grid() const { return table_.grid(); }

  template <typename Visit>
  void for_each_attacked(std::int64_t cell, const Visit& visit) {
    const Point from = grid().point_at(cell);
    entries_[0] = 0;
    for (std::size_t axis = from.size(); axis-- > 0;) {
      const std::int64_t stride = grid().strides()[axis];
      for (std::int64_t to = grid().sides()[axis]; to-- > 0;) {
        const std::int64_t offset = std::abs(to - from[axis]) * stride;
        std::transform(entries_.begin(), entries_.begin() + stride, entries_.begin() + to * stride,
                       [&](std::int64_t inner) { return inner + offset; });
      }
    }
    std::int64_t to = 0;
    for (const std::int64_t entry : entries_) {
      if (table_.reaches(entry)) visit(to);
      ++to;
    }
  }

 private:
  AttackTable table_;
  std::vector<std::int64_t> entries_;
};

/// Large orbits save the most, and strong cells end a search soonest, so these come first.
template <typename Lister>
void number_by_orbits(AttackGraph& graph, const Group& group, Lister& moves, const Context& context) {
  std::vector<std::vector<std::int64_t>> orbits = group.cell_orbits();
  std::vector<std::int64_t> strengths(static_cast<std::size_t>(moves.grid().size()));
  Bits attacked(words_for(strengths.size()));
  for (const auto& orbit : orbits) {
    context.throw_if_stopped();
    moves.for_each_attacked(
        orbit.front(), [&](std::int64_t cell) { set_bit(attacked.data(), static_cast<std::size_t>(cell)); });
    strengths[static_cast<std::size_t>(orbit.front())] = take_bit_count(attacked);
  }
  std::ranges::sort(orbits, std::greater(), [&](const std::vector<std::int64_t>& orbit) {
    return std::tuple(orbit.size(), strengths[static_cast<std::size_t>(orbit.front())], -orbit.front());
  });
  for (const auto& orbit : orbits) {
    graph.orbits.push_back({graph.size(), graph.size() + orbit.size()});
    graph.cells.insert(graph.cells.end(), orbit.begin(), orbit.end());
  }
}

template <typename Lister>
AttackGraph graph_with_rows(const Problem& problem, Lister moves, bool by_orbits, const Context& context) {
  AttackGraph graph;
  if (by_orbits) {
    number_by_orbits(graph, problem.group(), moves, context);
  } else {
    graph.cells = moves.grid().cells();
  }
  graph.words = words_for(graph.size());
  graph.rows.resize(graph.size() * graph.words);
  const Vertices vertex_at = vertex_of_each_cell(graph, moves.grid());
  for (std::size_t vertex = 0; vertex < graph.size(); ++vertex) {
    context.throw_if_stopped();
    Word* row = graph.row(vertex);
    if (attacks_own_cell(problem.model.own_cell())) set_bit(row, vertex);
    moves.for_each_attacked(graph.cells[vertex], [&](std::int64_t cell) {
      set_bit(row, vertex_at[static_cast<std::size_t>(cell)]);
    });
  }
  return graph;
}

/// Adds the columns, for a graph whose attack is one-sided.
void add_columns(AttackGraph& graph, const Context& context) {
  graph.columns.resize(graph.rows.size());
  for (std::size_t from = 0; from < graph.size(); ++from) {
    context.throw_if_stopped();
    SetLoops(graph.words).each_member(graph.row(from), [&](std::size_t to) {
      set_bit(&graph.columns[to * graph.words], from);
    });
  }
}

AttackGraph graph_of_moves(const Problem& problem, bool by_orbits, const Context& context) {
  const Board& board = problem.board;
  const Moves& moves = problem.moves;
  // A predicate often has few moves, which a `MoveSet` finds out.
  constexpr Features may_be_dense = support::steps | Feature::planes | Feature::flats | support::whole_board;
  if (may_be_dense.includes(problem.features()) &&
      MoveSet::listing_seconds(board, moves) > approximate(board.cell_count()) * seconds_per::word_operation)
    return graph_with_rows(problem, DenseAttacks(board, moves, context), by_orbits, context);
  AttackGraph graph = graph_with_rows(problem, MoveSet(board, moves, context), by_orbits, context);
  if (moves.features().has(Feature::one_sided_attack)) add_columns(graph, context);
  return graph;
}

/// Takes the component that contains `start` out of `unseen`, and returns its vertices in ascending order.
Vertices take_component(const AttackGraph& graph, std::size_t start, Bits& unseen) {
  const SetLoops loops(graph.words);
  Vertices members{start};
  clear_bit(unseen.data(), start);
  Bits fresh(graph.words);
  for (std::size_t next = 0; next < members.size(); ++next) {
    loops.unite(fresh.data(), graph.row(members[next]), graph.column(members[next]));
    loops.intersect(fresh.data(), fresh.data(), unseen.data());
    loops.subtract(unseen.data(), unseen.data(), fresh.data());
    loops.each_member(fresh.data(), [&](std::size_t vertex) { members.push_back(vertex); });
  }
  std::ranges::sort(members);
  return members;
}

/// A symmetry that maps one vertex of a component to another keeps the component, so orbits carry over.
AttackGraph component_graph(const AttackGraph& graph, const Vertices& members, Vertices& renumbered,
                            const Context& context) {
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
  if (!graph.columns.empty()) add_columns(part, context);
  return part;
}

}  // namespace

Vertices AttackGraph::vertices_by_cell() const {
  Vertices vertices(static_cast<std::size_t>(std::ranges::max(cells)) + 1, size());
  for (std::size_t vertex = 0; vertex < size(); ++vertex)
    vertices[static_cast<std::size_t>(cells[vertex])] = vertex;
  // This drops the removed cells.
  std::erase(vertices, size());
  return vertices;
}

Vertices AttackGraph::images_under(const Symmetry& symmetry, const Grid& grid) const {
  const std::vector<std::int64_t> image_of = safesquares::images_under(symmetry, grid);
  const Vertices vertex_at = vertex_of_each_cell(*this, grid);
  Vertices images(size());
  std::ranges::transform(cells, images.begin(), [&](std::int64_t cell) {
    return vertex_at[static_cast<std::size_t>(image_of[static_cast<std::size_t>(cell)])];
  });
  return images;
}

std::vector<std::int64_t> AttackGraph::cells_of(const Vertices& vertices) const {
  std::vector<std::int64_t> numbers(vertices.size());
  std::ranges::transform(vertices, numbers.begin(), [&](std::size_t vertex) { return cells[vertex]; });
  std::ranges::sort(numbers);
  return numbers;
}

Vertices members_of(std::span<const Word> set) {
  Vertices members;
  SetLoops(set.size()).each_member(set.data(), [&](std::size_t vertex) { members.push_back(vertex); });
  return members;
}

void check_graph_size(const Board& board) {
  if (has_graph(board)) return;
  throw TooLargeError(fmt::format("the board has {} cells, and placements are counted on at most {}",
                                  brief(board.cell_count()), max_graph_cells));
}

Cost attack_graph_cost(const Problem& problem) {
  const double cells = approximate(problem.board.cell_count());
  // A table is asked about removed cells too.
  const double tried = has_only_rays(problem.moves) ? cells : approximate(box_cell_count(problem.board));
  const double matrices = problem.features().has(Feature::one_sided_attack) ? 2 : 1;
  // The bytes hold the matrix, a copy by components or closed under a symmetry, and the orbits' shares.
  return AttackTable::cost(problem.board, problem.moves) +
         Cost{1.2 * matrices * cells * tried * seconds_per::word_operation,
              cells * (matrices * cells / 2 + 256)};
}

bool graph_is_quick(const Problem& problem, const Context& context) {
  // A refusal should come at once, so planning may not take longer.
  constexpr double max_building_seconds = 0.15;
  const Cost cost = attack_graph_cost(problem);
  return cost.seconds < max_building_seconds && affordable(cost, context);
}

AttackGraph attack_graph(const Problem& problem, const Context& context) {
  return graph_of_moves(problem, /*by_orbits=*/true, context);
}

AttackGraph conflict_graph(const Problem& problem, const Context& context) {
  return graph_of_moves(with_mutual_attack(problem), /*by_orbits=*/true, context);
}

AttackGraph graph_in_cell_order(const Problem& problem, const Context& context) {
  return graph_of_moves(problem, /*by_orbits=*/false, context);
}

std::vector<AttackGraph> components_of(AttackGraph graph, const Context& context) {
  std::vector<AttackGraph> parts;
  Bits unseen = bit_range(0, graph.size(), graph.size());
  Vertices renumbered(graph.size());
  for (std::size_t start = 0; start < graph.size(); ++start) {
    if (!has_bit(unseen.data(), start)) continue;
    const Vertices members = take_component(graph, start, unseen);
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
