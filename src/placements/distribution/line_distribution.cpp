// The distribution and the signed counts of a piece that is decided by its occupied lines, as a bishop is.
//
// Call the lines of the two directions rows and columns. A cell is safe if its row and its column are both
// empty. An occupied line is one that is free to hold pieces, less one that is barred from them. So mark each
// line as empty, free or barred, and add up
//
//     (-1)^(barred lines)  x^(cells on two empty lines)  y^(cells on two free lines).
//
// With y^f replaced by the number of placements on f cells, that counts the placements by their safe cells.
// Where the rows meet nested sets of columns, a sweep from the shortest row needs to know only how many of
// the columns so far are free, and how many are empty.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <deque>
#include <map>
#include <span>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/lines.hpp"
#include "board/ray.hpp"
#include "placements/distribution/methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A row meets the first so many columns, each in the same number of cells. On a torus that may be over 1.
struct NestedRow {
  std::size_t columns = 0;
  std::size_t cells_per_column = 0;
};

/// One component of the board. Its rows descend by their columns.
struct FerrersBoard {
  std::vector<NestedRow> rows;
  std::size_t cells = 0;

  std::size_t lines() const { return rows.size() + rows.front().columns; }
};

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

/// A larger box is out of reach, and finding its lines would only delay the refusal.
std::size_t max_swept_cells(bool keeps_safe) { return keeps_safe ? 10'000 : 250'000; }

/// Returns nothing unless the rows of each component are nested.
std::optional<std::vector<FerrersBoard>> ferrers_boards(const Problem& problem, bool keeps_safe) {
  const std::optional<LinesThroughCells> lines = lines_through_cells(problem, max_swept_cells(keeps_safe));
  if (!lines) return std::nullopt;
  const Grid grid(problem.board);
  const auto& [row_of, column_of] = *lines;
  using Crossings = std::map<std::size_t, std::size_t>;
  std::vector<Crossings> rows(row_of.size());
  for (const std::int64_t cell : grid.cells())
    ++rows[row_of[static_cast<std::size_t>(cell)]][column_of[static_cast<std::size_t>(cell)]];
  std::erase_if(rows, [](const Crossings& row) { return row.empty(); });
  std::ranges::stable_sort(rows, std::greater(), &Crossings::size);

  std::vector<FerrersBoard> boards;
  // Each column keeps its board and how many of that board's rows have met it, which must be all so far.
  std::vector<std::pair<std::size_t, std::size_t>> met(row_of.size());
  for (const Crossings& row : rows) {
    const auto [first, cells] = *row.begin();
    const auto before = met[first];
    const std::size_t index = before.second == 0 ? boards.size() : before.first;
    FerrersBoard& board = before.second == 0 ? boards.emplace_back() : boards[index];
    for (const auto& [column, crossing] : row) {
      if (met[column] != before || before.second != board.rows.size() || crossing != cells)
        return std::nullopt;
      met[column] = {index, before.second + 1};
    }
    board.rows.push_back({row.size(), cells});
    board.cells += row.size() * cells;
  }
  return boards;
}

/// A polynomial is held as its value at y = 2^bits and x = y^(cells + 1), so that GMP's loops over limbs do
/// the sums and products. Without `keeps_safe`, x is 0.
struct PackedLayout {
  /// The coefficients add up to at most 3^lines in size, and 8/5 is over log2(3).
  PackedLayout(std::size_t lines, std::size_t cells, bool with_safe)
      : bits(lines * 8 / 5 + 3), stride(cells + 1), keeps_safe(with_safe) {}

  std::size_t terms() const { return keeps_safe ? stride * stride : stride; }

  Integer pack(std::span<const Integer> coefficients) const {
    if (coefficients.size() == 1) return coefficients.front();
    const std::size_t half = coefficients.size() / 2;
    return pack(coefficients.first(half)) + (pack(coefficients.subspan(half)) << half * bits);
  }

  /// The coefficients start at zero. They may be negative, so the upper half is the nearest quotient.
  void unpack(Integer value, std::span<Integer> coefficients) const {
    if (coefficients.size() == 1) coefficients.front().swap(value);
    if (value.is_zero()) return;
    const std::size_t half = coefficients.size() / 2;
    Integer upper = value + (Integer(1) << (half * bits - 1));
    mpz_fdiv_q_2exp(raw(upper), raw(upper), half * bits);
    unpack(value - (upper << half * bits), coefficients.first(half));
    unpack(std::move(upper), coefficients.subspan(half));
  }

  std::size_t bits;
  std::size_t stride;
  bool keeps_safe;
};

/// Entry [e][f] is the sum over the markings with e empty and f free columns. Where x is 0, it only matters
/// whether some column is empty, and e stops at 1.
using MarkedColumns = std::vector<std::vector<Integer>>;

void add_column(MarkedColumns& sums, bool keeps_safe, const Context& context) {
  if (keeps_safe || sums.size() == 1) sums.emplace_back();
  for (std::size_t empty = sums.size(); empty-- > 0;) {
    std::vector<Integer>& by_free = sums[empty];
    by_free.emplace_back();
    for (std::size_t free = by_free.size(); free-- > 0;) {
      context.throw_if_stopped();
      // Once e has stopped, a barred column cancels an empty one.
      by_free[free] *= keeps_safe || empty == 0 ? -1 : 0;
      if (free > 0) by_free[free] += by_free[free - 1];
      if (empty > 0) by_free[free] += sums[empty - 1][free];
    }
  }
}

Integer sweep_rows(const FerrersBoard& board, const PackedLayout& layout, const Context& context) {
  MarkedColumns sums{{1}};
  Integer next;
  Integer shifted;
  for (std::size_t index = board.rows.size(); index-- > 0;) {
    const NestedRow& row = board.rows[index];
    while (sums.front().size() <= row.columns) add_column(sums, layout.keeps_safe, context);
    const std::size_t shift = row.cells_per_column * layout.bits;
    for (std::size_t empty = 0; empty < sums.size(); ++empty) {
      for (std::size_t free = 0; free < sums[empty].size(); ++free) {
        context.throw_if_stopped();
        Integer& sum = sums[empty][free];
        next = sum << free * shift;
        if (layout.keeps_safe || empty == 0) next += shifted = sum << empty * shift * layout.stride;
        sum = next - sum;
      }
    }
  }
  Integer total;
  for (const std::vector<Integer>& by_free : sums) {
    for (const Integer& sum : by_free) total += sum;
  }
  return total;
}

/// Plans the coefficients for the whole board. That of x^e y^f has the index e (N + 1) + f.
std::optional<Plan<std::vector<Integer>>> plan_marked_lines(const Problem& problem, bool keeps_safe) {
  const auto boards = ferrers_boards(problem, keeps_safe);
  if (!boards) return std::nullopt;
  std::size_t lines = 0;
  for (const FerrersBoard& board : *boards) lines += board.lines();
  const PackedLayout whole(lines, static_cast<std::size_t>(problem.board.cell_count()), keeps_safe);
  const auto bits_of = [](const PackedLayout& layout) {
    return static_cast<double>(layout.terms() * layout.bits);
  };
  Cost cost;
  for (const FerrersBoard& board : *boards) {
    // These shares of the largest size that a state could have are as measured for bishops.
    const auto columns = static_cast<double>(board.rows.front().columns + 1);
    const double limbs = (keeps_safe ? columns / 4 : 1.6) * columns *
                         (bits_of({board.lines(), board.cells, keeps_safe}) / 64 + 50);
    cost.seconds += limbs * static_cast<double>(board.lines()) * seconds_per::word_operation;
    cost.bytes = std::max(cost.bytes, 8 * limbs);
  }
  const auto terms = static_cast<double>(whole.terms());
  const double rounds = std::log2(static_cast<double>(boards->size())) + 1;
  cost = cost + Cost{rounds * seconds_per::product(bits_of(whole)) + 4 * terms * seconds_per::allocation,
                     1.5 * bits_of(whole) + 64 * terms};

  const auto run = [=](const Context& running) {
    std::deque<Integer> factors;
    for (const FerrersBoard& board : *boards) {
      const PackedLayout layout(board.lines(), board.cells, keeps_safe);
      std::vector<Integer> own(layout.terms());
      layout.unpack(sweep_rows(board, layout, running), own);
      std::vector<Integer> spread(own.size() / layout.stride * whole.stride);
      for (std::size_t term = 0; term < own.size(); ++term)
        spread[term / layout.stride * whole.stride + term % layout.stride].swap(own[term]);
      factors.push_back(whole.pack(spread));
    }
    // Factors of like size are multiplied first, since a piece with one line has hundreds.
    for (; factors.size() > 1; factors.erase(factors.begin(), factors.begin() + 2)) {
      running.throw_if_stopped();
      factors.emplace_back(factors[0] * factors[1]);
    }
    std::vector<Integer> coefficients(whole.terms());
    whole.unpack(std::move(factors.front()), coefficients);
    return coefficients;
  };
  return Plan<std::vector<Integer>>{{}, cost, run};
}

}  // namespace

std::optional<LinesThroughCells> lines_through_cells(const Problem& problem, std::size_t max_cells) {
  const std::vector<RiddenLine> lines = deciding_lines(problem);
  if (lines.empty() || box_cell_count(problem.board) > max_cells) return std::nullopt;
  const Grid grid(problem.board);
  return LinesThroughCells{line_of_each_cell(grid, lines.front()), line_of_each_cell(grid, lines.back())};
}

void refuse_without_lines(const Problem& problem, bool keeps_safe, Cost otherwise, const Context& context) {
  const bool hopeless =
      context.method() == "auto" && !context.force() && otherwise.seconds > hopeless_seconds;
  if (!hopeless || box_cell_count(problem.board) <= max_swept_cells(keeps_safe) ||
      deciding_lines(problem).empty())
    return;
  throw TooLargeError(
      fmt::format("a sweep of the occupied lines takes a box of at most {} cells, and the placements are too "
                  "many to visit",
                  max_swept_cells(keeps_safe)));
}

SignedPlan plan_line_signed_sets(const Problem& problem, const Context& /*context*/) {
  return plan_marked_lines(problem, false);
}

std::optional<CountsPlan> plan_line_distribution(const Problem& problem, const Context& /*context*/) {
  const auto marked = plan_marked_lines(problem, true);
  if (!marked) return std::nullopt;
  const auto stride = static_cast<std::size_t>(problem.board.cell_count()) + 1;
  const auto run = [=](const Context& running) {
    const std::vector<Integer> coefficients = marked->run(running);
    PlacementCounts counts;
    for (std::size_t free = 0; free < stride; ++free) {
      const Integer placements = placements_on(free, problem);
      for (std::size_t safe = 0; safe + free < stride; ++safe) {
        running.throw_if_stopped();
        const Integer& markings = coefficients[safe * stride + free];
        if (!markings.is_zero()) mpz_addmul(raw(counts[safe]), raw(markings), raw(placements));
      }
    }
    return counts;
  };
  const auto rows = static_cast<double>(stride);
  const double bits = std::min(problem.placement_bits(), 1e100);
  const Cost weighing{rows * (seconds_per::product(bits) + rows * bits / 200 * seconds_per::word_operation)};
  return CountsPlan{{{}, marked->cost + weighing, run}, rows};
}

}  // namespace safesquares
