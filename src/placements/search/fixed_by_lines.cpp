// The dominating placements that a symmetry fixes, for a piece that is decided by its occupied lines.
//
// Such a placement is a union of orbits of cells. Make a graph with a vertex for each orbit of lines, and an
// edge for each orbit of cells, which joins its two lines. As in distribution/line_distribution.cpp, mark
// each vertex as empty, free or barred. No edge may join two empty vertices, and one that joins two free ones
// brings the factor 1 + x^(its cells). A sweep takes the vertices one by one. Those behind it fall into
// groups by their edges to the rest, and it keeps only how many of each group are free, and whether one is
// empty.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/count/classes.hpp"
#include "placements/distribution/methods.hpp"
#include "placements/search/fixed_counts.hpp"

namespace safesquares {
namespace {

/// These are the sizes of the orbits of cells that join two vertices.
using OrbitSizes = std::multiset<std::size_t>;
using LineNeighbours = std::map<std::size_t, OrbitSizes>;

/// Lines that meet the same orbits of cells are occupied together, so they are one vertex. Returns nothing if
/// the cells of an orbit do not all join the same two.
std::optional<std::vector<LineNeighbours>> graph_of_lines(const Grid& grid, const LinesThroughCells& lines,
                                                          const CellOrbits& orbits) {
  std::map<std::set<std::size_t>, std::size_t> vertex_of_orbits;
  std::array<std::map<std::size_t, std::size_t>, 2> vertex_of_line;
  for (std::size_t direction = 0; direction < 2; ++direction) {
    std::map<std::size_t, std::set<std::size_t>> met;
    for (std::size_t cell = 0; cell < orbits.of_cell.size(); ++cell) {
      if (orbits.of_cell[cell] != CellOrbits::none) met[lines[direction][cell]].insert(orbits.of_cell[cell]);
    }
    for (const auto& [line, own] : met)
      vertex_of_line[direction][line] =
          vertex_of_orbits.try_emplace(own, vertex_of_orbits.size()).first->second;
  }
  const auto ends_of = [&](std::int64_t cell) -> std::pair<std::size_t, std::size_t> {
    const auto index = static_cast<std::size_t>(cell);
    return std::minmax(vertex_of_line[0].at(lines[0][index]), vertex_of_line[1].at(lines[1][index]));
  };
  std::vector<LineNeighbours> graph(vertex_of_orbits.size());
  for (const std::int64_t cell : grid.cells()) {
    const CellOrbits::Orbit& orbit = orbits.orbits[orbits.of_cell[static_cast<std::size_t>(cell)]];
    const auto [one, other] = ends_of(cell);
    if (ends_of(orbit.first) != std::pair(one, other)) return std::nullopt;
    if (cell != orbit.first) continue;
    graph[one][other].insert(orbit.size);
    if (one != other) graph[other][one].insert(orbit.size);
  }
  return graph;
}

struct LineStep {
  /// The edges from the new vertex to itself, and to each member of each group.
  OrbitSizes loops;
  std::vector<OrbitSizes> to_group;
  /// The next number of each group, and last that of the new vertex. A group with no edge left has none.
  std::vector<std::optional<std::size_t>> renumbered;
  std::size_t groups_after = 0;
};

/// Orders the vertices. It goes on from one that the sweep has reached, and that has the fewest neighbours
/// ahead. On nested lines, that is the shortest row, and it follows its columns.
class LineSweep {
 public:
  explicit LineSweep(std::vector<LineNeighbours> graph) : ahead_(std::move(graph)), reached_(ahead_.size()) {
    // Beyond so many states the sweep is hopeless.
    constexpr double max_states = 1e8;
    std::set<std::size_t> left;
    for (std::size_t vertex = 0; vertex < ahead_.size(); ++vertex) left.insert(vertex);
    while (!left.empty() && most_states <= max_states) {
      const std::size_t pivot = *std::ranges::min_element(
          left, {}, [&](std::size_t vertex) { return std::pair(!reached_[vertex], ahead_[vertex].size()); });
      for (const auto& [vertex, sizes] : LineNeighbours(ahead_[pivot])) {
        if (vertex != pivot && left.erase(vertex) > 0) take(vertex);
      }
      left.erase(pivot);
      take(pivot);
    }
    is_complete = left.empty();
  }

  std::vector<LineStep> steps;
  bool is_complete = false;
  double most_states = 1;
  /// About how many sums of polynomials the sweep makes.
  double sums = 0;

 private:
  void take(std::size_t vertex) {
    const auto cut = [vertex](LineNeighbours& edges) {
      auto node = edges.extract(vertex);
      return node ? std::move(node.mapped()) : OrbitSizes();
    };
    LineStep& step = steps.emplace_back();
    step.loops = cut(ahead_[vertex]);
    double states = 1;
    auto factors = static_cast<double>(step.loops.size());
    for (auto& [edges, members] : groups_) {
      factors += members / 2 * static_cast<double>(step.to_group.emplace_back(cut(edges)).size());
      states *= 2 * (members + 1);
    }
    most_states = std::max(most_states, states);
    sums += states * (4 + 2 * factors);
    for (const auto& [other, sizes] : ahead_[vertex]) {
      ahead_[other].erase(vertex);
      reached_[other] = true;
    }
    groups_.emplace_back(std::move(ahead_[vertex]), 1);
    std::vector<LineGroup> merged;
    for (LineGroup& group : groups_) {
      std::optional<std::size_t>& number = step.renumbered.emplace_back();
      if (group.first.empty()) continue;
      number = std::ranges::find(merged, group.first, &LineGroup::first) - merged.begin();
      if (*number == merged.size()) merged.emplace_back(std::move(group.first), 0);
      merged[*number].second += group.second;
    }
    step.groups_after = merged.size();
    groups_ = std::move(merged);
  }

  /// A group has its edges to the vertices ahead, and its number of members.
  using LineGroup = std::pair<LineNeighbours, double>;
  std::vector<LineNeighbours> ahead_;
  std::vector<bool> reached_;
  std::vector<LineGroup> groups_;
};

struct GroupMarks {
  std::size_t free = 0;
  bool has_empty = false;
  friend auto operator<=>(const GroupMarks&, const GroupMarks&) = default;
};
using MarkedGroups = std::map<std::vector<GroupMarks>, Integer>;

/// A polynomial is held as its value at x = 2^bits, cut after so many terms. With no bits, x is 1.
MarkedGroups after_step(const MarkedGroups& sums, const LineStep& step, std::size_t bits, std::size_t terms,
                        const Context& context) {
  MarkedGroups next;
  for (const auto& entry : sums) {
    context.throw_if_stopped();
    const std::vector<GroupMarks>& marks = entry.first;
    const auto with = [&](GroupMarks own) -> Integer& {
      std::vector<GroupMarks> merged(step.groups_after);
      for (std::size_t group = 0; group <= marks.size(); ++group) {
        if (!step.renumbered[group]) continue;
        const GroupMarks part = group < marks.size() ? marks[group] : own;
        GroupMarks& whole = merged[*step.renumbered[group]];
        whole = {whole.free + part.free, whole.has_empty || part.has_empty};
      }
      return next[merged];
    };
    Integer if_free = entry.second;
    const auto take_edges = [&](const OrbitSizes& sizes) {
      for (const std::size_t size : sizes) if_free += if_free << size * bits;
      if (bits > 0) mpz_tdiv_r_2exp(raw(if_free), raw(if_free), bits * terms);
    };
    take_edges(step.loops);
    bool may_be_empty = step.loops.empty();
    for (std::size_t group = 0; group < marks.size(); ++group) {
      if (step.to_group[group].empty()) continue;
      may_be_empty = may_be_empty && !marks[group].has_empty;
      for (std::size_t member = 0; member < marks[group].free; ++member) take_edges(step.to_group[group]);
    }
    with({.free = 1}) += if_free;
    with({}) -= entry.second;
    if (may_be_empty) with({.has_empty = true}) += entry.second;
  }
  std::erase_if(next, [](const auto& entry) { return entry.second.is_zero(); });
  return next;
}

}  // namespace

std::optional<FixedCount> fixed_by_lines(const SearchTask& task, const Symmetry& symmetry,
                                         const Context& context) {
  constexpr std::size_t max_cells = 40'000;
  if (task.goal != SearchGoal::dominating) return std::nullopt;
  const std::optional<LinesThroughCells> lines = lines_through_cells(task.problem, max_cells);
  if (!lines) return std::nullopt;
  const Grid grid(task.problem.board);
  const CellOrbits orbits(grid, symmetry, context);
  auto graph = graph_of_lines(grid, *lines, orbits);
  if (!graph) return std::nullopt;
  const LineSweep sweep(*std::move(graph));
  if (!sweep.is_complete) return std::nullopt;

  // No count of at most p pieces has more bits, so the terms of the result stay apart.
  const auto bits_for = [cells = task.problem.board.cell_count(),
                         most = orbits.orbits.size()](const Integer& p) {
    return std::min(bit_length(binomial(cells, std::min<Integer>(p, cells / 2))), most + 1);
  };
  const bool any = task.pieces == PieceCount::any;
  const auto run = [=, steps = sweep.steps](const SearchOutcome& counted, const Context& running) {
    const auto p = static_cast<std::size_t>(counted.p.value_or(task.problem.p));
    const std::size_t bits = any ? 0 : bits_for(p);
    MarkedGroups sums{{{}, 1}};
    for (const LineStep& step : steps) sums = after_step(sums, step, bits, p + 1, running);
    Integer fixed = sums[{}];
    if (!any) mpz_fdiv_r_2exp(raw(fixed), raw(fixed), bits * (p + 1));
    return Integer(fixed >> bits * p);
  };
  // The fewest are about as many as the longest side has cells.
  const Integer p =
      task.pieces == PieceCount::given ? task.problem.p : std::ranges::max(task.problem.board.sides());
  const double limbs = approximate(any ? Integer(orbits.orbits.size()) : Integer(bits_for(p) * (p + 1))) / 64;
  return FixedCount{{sweep.sums * (seconds_per::allocation + limbs * seconds_per::word_operation),
                     2 * sweep.most_states * (200 + 8 * limbs)},
                    run};
}

}  // namespace safesquares
