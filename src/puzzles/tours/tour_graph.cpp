#include "puzzles/tours/tour_graph.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "base/integers.hpp"
#include "board/checks.hpp"

namespace safesquares {
namespace {

/// Riders have a leap for each length.
constexpr int longest_ridden_side = 1000;

std::vector<Step> leaps_on(const Board& board, const Piece& piece) {
  const Moves moves = moves_of(piece, board.dimension());
  if (!has_only_rays(moves))
    throw InputError(fmt::format("{} has no tours here; take a leaper, a king or a rider", piece.name()));
  const Integer longest = *std::ranges::max_element(board.sides());
  if (moves.has(PartKind::rider) && longest > longest_ridden_side)
    throw TooLargeError(fmt::format("a rider's tours need sides of at most {}", longest_ridden_side));
  const auto axes = static_cast<int>(board.dimension() - std::ranges::count(board.sides(), 1));
  std::vector<Step> leaps = leaps_of(moves, std::min(axes, 64));
  for (const Step& unit : moves.riders()) {
    for (int times = 1; times < longest; ++times) {
      for (Integer& length : leaps.emplace_back(unit)) length *= times;
    }
  }
  std::erase_if(leaps, [&](const Step& leap) { return leap.back() >= longest; });
  std::sort(leaps.begin(), leaps.end());
  leaps.erase(std::unique(leaps.begin(), leaps.end()), leaps.end());
  return leaps;
}

/// For a piece whose every move changes a colour, of which one has `surplus` more cells than the other.
/// `start_surplus` is the same for the colour of the first cell, if that is given.
std::string alternation_obstacle(const TourTask& task, const Integer& surplus, const Integer& start_surplus,
                                 const std::string& colours) {
  std::string_view rule;
  if (!task.open && surplus != 0) {
    rule = "a closed tour has equally many of each";
  } else if (abs(surplus) > 1) {
    rule = "the two numbers differ by at most 1 in a tour";
  } else if (start_surplus < 0) {
    rule = "a tour starts on the commoner colour";
  }
  if (rule.empty()) return "";
  return fmt::format("every move changes colour, and there are {}, but {}", colours, rule);
}

Neighbours moves_among(const CellOrder& order, const std::vector<Step>& leaps, const Context& context) {
  std::vector<Point> shifts;
  for (const Step& leap : leaps) {
    for (const auto& direction : directions_of(leap, static_cast<int>(order.grid().dimension()))) {
      Point& shift = shifts.emplace_back();
      for (const Integer& length : direction) shift.push_back(to_int64(length));
    }
  }
  Neighbours moves;
  std::vector<int> reached;
  for (int cell = 0; cell < order.size(); ++cell) {
    context.throw_if_stopped();
    const Point point = order.grid().point_at(order.index_of(cell));
    reached.clear();
    for (const Point& shift : shifts) {
      if (const int to = order.number_at(point, shift); to != CellOrder::no_cell) reached.push_back(to);
    }
    std::ranges::sort(reached);
    moves.add(reached);
  }
  return moves;
}

struct TwoColouring {
  /// +1 or -1, alternating along a tree of moves from cell 0; 0 where that does not reach.
  std::vector<int> signs;
  int surplus = 0;
  bool proper = true;
};

TwoColouring two_colouring(const Neighbours& moves, const Context& context) {
  TwoColouring colouring{std::vector<int>(static_cast<std::size_t>(moves.size()))};
  std::vector<int>& signs = colouring.signs;
  signs[0] = 1;
  std::vector<int> queue{0};
  for (std::size_t next = 0; next < queue.size(); ++next) {
    context.throw_if_stopped();
    const int cell = queue[next];
    colouring.surplus += signs[cell];
    for (const int to : moves[cell]) {
      if (signs[to] == signs[cell]) colouring.proper = false;
      if (signs[to] != 0) continue;
      signs[to] = -signs[cell];
      queue.push_back(to);
    }
  }
  return colouring;
}

/// Pósa's argument against closed knight's tours of 4 x n. If no move joins two of the outer cells, and they
/// are half of all, then a closed tour visits one at every second move, so they would have one colour.
bool outer_cells_obstruct(const TourGraph& graph, const TwoColouring& colouring, std::size_t axis) {
  const Grid& grid = graph.order.grid();
  const std::int64_t side = grid.sides()[axis];
  const auto is_outer = [&](int cell) {
    const std::int64_t x = graph.order.index_of(cell) / grid.strides()[axis] % side;
    return 4 * std::min(x, side - 1 - x) < side;
  };
  std::int64_t outer = 0;
  std::int64_t surplus = 0;
  for (int cell = 0; cell < graph.moves.size(); ++cell) {
    if (!is_outer(cell)) continue;
    if (std::ranges::any_of(graph.moves[cell], is_outer)) return false;
    ++outer;
    surplus += colouring.signs[cell];
  }
  return colouring.proper && 2 * outer >= graph.moves.size() && std::abs(surplus) != outer;
}

std::string graph_obstacle(const TourTask& task, const TourGraph& graph, const TwoColouring& colouring) {
  const auto name = [&](int cell) {
    Point point = graph.order.grid().point_at(graph.order.index_of(cell));
    for (std::int64_t& x : point) ++x;
    return fmt::format("({})", fmt::join(point, ", "));
  };
  if (const auto apart = std::ranges::find(colouring.signs, 0); apart != colouring.signs.end())
    return fmt::format("no moves lead from {} to {}", name(0),
                       name(static_cast<int>(apart - colouring.signs.begin())));
  int ends = task.open ? 2 : 0;
  if (graph.start) --ends;
  for (int cell = 0; cell < graph.moves.size(); ++cell) {
    if (graph.moves[cell].size() < 2 && cell != graph.start && --ends < 0) {
      return fmt::format("{} has only one move, so a tour would end there{}", name(cell),
                         task.open ? ", as in two other cells" : "");
    }
  }
  if (colouring.proper) {
    const int more = (graph.moves.size() + std::abs(colouring.surplus)) / 2;
    std::string obstacle = alternation_obstacle(
        task, colouring.surplus, graph.start ? colouring.surplus * colouring.signs[*graph.start] : 0,
        fmt::format("{} and {} cells in a colouring that suits the piece", more, graph.moves.size() - more));
    if (!obstacle.empty()) return obstacle;
  }
  for (std::size_t axis = 0; !task.open && axis < graph.order.grid().dimension(); ++axis) {
    if (outer_cells_obstruct(graph, colouring, axis)) {
      return "no move joins two cells of the outer rows, which hold half the board, so a closed tour would "
             "visit them at every second move, and on one colour only";
    }
  }
  return "";
}

/// Adds a hub that is adjacent to all cells where a tour may end. Where its two ends lie in different sets,
/// each has a hub, and a chain of one or two links joins those, which makes the cycle's length even. Links
/// come before the cells and hubs after them, so a sweep takes a tour's two ends for those of one path.
void add_way_back(TourGraph& graph, const TwoColouring& colouring) {
  const int cells = graph.moves.size();
  const bool opposite_ends = colouring.proper && colouring.surplus == 0;
  const int hubs = graph.start || opposite_ends ? 2 : 1;
  const int links = hubs == 1 ? 0 : 2 - cells % 2;
  const int first_sign = graph.start ? colouring.signs[*graph.start] : 1;
  const int last_sign = opposite_ends ? -first_sign : colouring.surplus;
  const int first_hub = links + cells;

  std::array<std::vector<int>, 2> of_hub;
  for (int link = 0; link < links; ++link) {
    std::vector<int> ends{link == 0 ? first_hub : link - 1, link + 1 == links ? first_hub + 1 : link + 1};
    std::ranges::sort(ends);
    graph.cycles.add(ends);
  }
  if (links > 0) of_hub = {{{0}, {links - 1}}};
  std::vector<int> reached;
  for (int cell = 0; cell < cells; ++cell) {
    reached.clear();
    for (const int to : graph.moves[cell]) reached.push_back(links + to);
    const bool is_first = graph.start ? cell == *graph.start : opposite_ends && colouring.signs[cell] == 1;
    if (is_first || !colouring.proper || colouring.signs[cell] == last_sign) {
      const int hub = is_first ? 0 : hubs - 1;
      reached.push_back(first_hub + hub);
      of_hub.at(hub).push_back(links + cell);
    }
    graph.cycles.add(reached);
  }
  for (int hub = 0; hub < hubs; ++hub) graph.cycles.add(of_hub.at(hub));
  graph.first_cell = links;
}

}  // namespace

TourTask::TourTask(const Board& board, const Piece& piece, const TourOptions& options)
    : region(board, options.without),
      leaps(leaps_on(board, piece)),
      open(options.open || options.from),
      from(options.from) {
  if (!from) return;
  check_cell(board, *from);
  if (std::ranges::count(region.holes(), *from) > 0)
    throw InputError("the tour would start on a cell that was removed; choose another");
}

std::string TourTask::colour_obstacle() const {
  if (region.size() == 0) return "no cell is left";
  if (!open && region.size() < 3) return "a closed tour needs three cells";
  if (leaps.empty()) return region.size() > 1 ? "the piece has no move on this board" : "";
  const auto changes_colour = [](const Step& leap) {
    return std::ranges::count_if(leap, [](const Integer& length) { return length % 2 != 0; }) % 2 == 1;
  };
  const Integer surplus = region.dark_surplus();
  if (std::ranges::none_of(leaps, changes_colour) && abs(surplus) != region.size())
    return "no move changes colour, and there are " + region.colours();
  if (!std::ranges::all_of(leaps, changes_colour)) return "";
  const int start_sign = from && is_dark(*from) ? 1 : -1;
  return alternation_obstacle(*this, surplus, from ? surplus * start_sign : Integer(0), region.colours());
}

Cost TourTask::graph_cost() const {
  const int k = region.board().dimension();
  double directions = 0;
  for (const Step& leap : leaps) directions += approximate(count_directions(leap, k));
  const double cells = approximate(region.board().cell_count());
  return {1e-8 * cells * (directions + 4) * k, cells * (16 * directions + 100) + 64 * directions * k};
}

TourGraph::TourGraph(const TourTask& task, const Context& context)
    : order(task.region), moves(moves_among(order, task.leaps, context)) {
  if (task.from) start = order.number_of(*task.from);
  if (order.size() < 2) return;
  const TwoColouring colouring = two_colouring(moves, context);
  obstacle = graph_obstacle(task, *this, colouring);
  if (!obstacle.empty()) return;
  bipartite = colouring.proper;
  if (task.open) {
    add_way_back(*this, colouring);
  } else {
    cycles = moves;
  }
}

}  // namespace safesquares
