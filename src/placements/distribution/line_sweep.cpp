#include "placements/distribution/line_sweep.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include "board/lines.hpp"
#include "board/ray.hpp"
#include "placements/count/classes.hpp"
#include "placements/distribution/methods.hpp"

namespace safesquares {
namespace {

/// Names the line through each cell of the grid by one of its cells.
std::vector<std::size_t> line_of_each_cell(const Grid& grid, const RiddenLine& line) {
  Displacement step = line.direction;
  for (Integer& length : step) length *= line.ahead.front();
  const std::optional<Ray> ray = ray_along(step, true, grid);
  const auto unnamed = static_cast<std::size_t>(grid.size());
  std::vector<std::size_t> names(unnamed, unnamed);
  for (std::size_t first = 0; first < names.size(); ++first) {
    if (names[first] != unnamed) continue;
    names[first] = first;
    if (!ray) continue;
    const auto start = static_cast<std::int64_t>(first);
    for (const int sense : {1, -1}) {
      walk_ray(grid, *ray, grid.point_at(start), start, sense, [&](std::int64_t cell) {
        names[static_cast<std::size_t>(cell)] = first;
        return true;
      });
    }
  }
  return names;
}

/// Returns nothing unless the piece rides along one or two whole lines, which then decide what is safe.
std::vector<RiddenLine> deciding_lines(const Problem& problem) {
  const int k = problem.board.dimension();
  if (!line_support.includes(problem.features()) || !attacks_own_cell(problem.model.own_cell()) ||
      count_parts(problem.moves, k).lines > 4)
    return {};
  std::vector<RiddenLine> lines = ridden_lines(problem.moves, k);
  const auto is_whole_line = [](const RiddenLine& line) {
    return line.ahead.size() == 1 && line.ahead == line.behind;
  };
  if (lines.size() > 2 || !std::ranges::all_of(lines, is_whole_line)) lines.clear();
  return lines;
}

using LineNeighbours = std::map<std::size_t, OrbitSizes>;
/// A single direction gives both lines through a cell.
using LinesThroughCells = std::array<std::vector<std::size_t>, 2>;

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

/// Keeps the groups while the vertices are taken.
class SweepBuilder {
 public:
  explicit SweepBuilder(std::vector<LineNeighbours> graph)
      : ahead_(std::move(graph)), reached_(ahead_.size()) {}

  /// The sweep goes on from a vertex that it has reached, and that has the fewest neighbours ahead, and takes
  /// those first. Where rows meet nested sets of columns, that is the shortest row, and there is one group.
  std::optional<std::vector<LineSweep>> build(const Context& context) && {
    // With more states than this, a sweep is hopeless.
    constexpr double max_states = 1e8;
    for (std::size_t vertex = 0; vertex < ahead_.size(); ++vertex) waiting_.insert(turn_of(vertex));
    while (!waiting_.empty()) {
      context.throw_if_stopped();
      const std::size_t pivot = std::get<2>(*waiting_.begin());
      if (groups_.empty()) sweeps_.emplace_back();
      for (const auto& [vertex, sizes] : LineNeighbours(ahead_[pivot])) {
        if (vertex != pivot && take(vertex).states > max_states) return std::nullopt;
      }
      take(pivot);
    }
    return std::move(sweeps_);
  }

 private:
  struct LineGroup {
    LineNeighbours edges_ahead;
    std::size_t members = 0;
  };

  using Turn = std::tuple<bool, std::size_t, std::size_t>;
  Turn turn_of(std::size_t vertex) const { return {!reached_[vertex], ahead_[vertex].size(), vertex}; }

  const LineStep& take(std::size_t vertex) {
    waiting_.erase(turn_of(vertex));
    const auto cut = [vertex](LineNeighbours& edges) {
      auto node = edges.extract(vertex);
      return node ? std::move(node.mapped()) : OrbitSizes();
    };
    LineSweep& sweep = sweeps_.back();
    const std::size_t edges_before = sweep.empty() ? 0 : sweep.back().edges;
    LineStep& step = sweep.emplace_back();
    step.loops = cut(ahead_[vertex]);
    step.new_edges = step.loops.size();
    for (LineGroup& group : groups_) {
      step.new_edges += group.members * step.to_group.emplace_back(cut(group.edges_ahead)).size();
      const auto members = static_cast<double>(group.members);
      step.states *= 2 * members + 1;
      step.counted_states *= (members + 1) * (members + 2) / 2;
    }
    step.edges = edges_before + step.new_edges;
    for (const auto& [other, sizes] : ahead_[vertex]) {
      waiting_.erase(turn_of(other));
      ahead_[other].erase(vertex);
      reached_[other] = true;
      waiting_.insert(turn_of(other));
    }
    groups_.push_back({std::move(ahead_[vertex]), 1});
    for (LineGroup& group : std::exchange(groups_, {})) {
      std::optional<std::size_t>& number = step.renumbered.emplace_back();
      if (group.edges_ahead.empty()) continue;
      number = std::ranges::find(groups_, group.edges_ahead, &LineGroup::edges_ahead) - groups_.begin();
      if (*number == groups_.size()) groups_.push_back({std::move(group.edges_ahead)});
      groups_[*number].members += group.members;
    }
    step.groups_after = groups_.size();
    return step;
  }

  std::vector<LineNeighbours> ahead_;
  std::vector<bool> reached_;
  /// The vertices not yet taken are kept in order, since a narrow board has about as many lines as cells.
  std::set<Turn> waiting_;
  std::vector<LineGroup> groups_;
  std::vector<LineSweep> sweeps_;
};

struct GroupMarks {
  std::size_t free = 0;
  std::size_t empty = 0;
  friend auto operator<=>(const GroupMarks&, const GroupMarks&) = default;
};
using MarkedGroups = std::map<std::vector<GroupMarks>, Integer>;

/// Adds to the next sums what one state gives, under each mark of the new vertex.
void mark_vertex(const std::vector<GroupMarks>& marks, Integer& sum, const LineStep& step,
                 const EdgeFactors& factors, MarkedGroups& next) {
  const auto with = [&](GroupMarks own) -> Integer& {
    std::vector<GroupMarks> merged(step.groups_after);
    for (std::size_t group = 0; group <= marks.size(); ++group) {
      if (!step.renumbered[group]) continue;
      const GroupMarks part = group < marks.size() ? marks[group] : own;
      GroupMarks& whole = merged[*step.renumbered[group]];
      whole.free += part.free;
      // With a factor of 0, it only matters whether some member is empty.
      whole.empty = factors.empty_bits ? whole.empty + part.empty : std::max(whole.empty, part.empty);
    }
    return next[merged];
  };
  with({}) -= sum;
  std::size_t empty_edges = step.loops.size();
  for (std::size_t group = 0; group < marks.size(); ++group)
    empty_edges += marks[group].empty * step.to_group[group].size();
  if (empty_edges == 0) {
    with({.empty = 1}) += sum;
  } else if (factors.empty_bits) {
    with({.empty = 1}) += sum << empty_edges * *factors.empty_bits;
  }
  factors.free(sum, step.loops, 1);
  for (std::size_t group = 0; group < marks.size(); ++group)
    factors.free(sum, step.to_group[group], marks[group].free);
  with({.free = 1}) += sum;
}

}  // namespace

bool is_decided_by_lines(const Problem& problem) { return !deciding_lines(problem).empty(); }

std::optional<std::vector<LineSweep>> line_sweeps(const Problem& problem, const Symmetry& symmetry,
                                                  const Context& context) {
  const std::vector<RiddenLine> lines = deciding_lines(problem);
  if (lines.empty()) return std::nullopt;
  const Grid grid(problem.board);
  auto graph =
      graph_of_lines(grid, {line_of_each_cell(grid, lines.front()), line_of_each_cell(grid, lines.back())},
                     CellOrbits(grid, symmetry, context));
  return graph ? SweepBuilder(*std::move(graph)).build(context) : std::nullopt;
}

Integer sum_over_markings(const LineSweep& sweep, const EdgeFactors& factors, Integer start,
                          const Context& context) {
  MarkedGroups sums;
  sums[{}] = std::move(start);
  for (const LineStep& step : sweep) {
    MarkedGroups next;
    while (!sums.empty()) {
      context.throw_if_stopped();
      auto state = sums.extract(sums.begin());
      if (!state.mapped().is_zero()) mark_vertex(state.key(), state.mapped(), step, factors, next);
    }
    sums = std::move(next);
  }
  return std::move(sums[{}]);
}

}  // namespace safesquares
