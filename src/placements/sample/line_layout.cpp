#include "placements/sample/line_layout.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/move_set.hpp"
#include "placements/sample/vector_code.hpp"

namespace safesquares {
namespace {

/// Adds the bits of one more kind to a layout.
class LayoutBuilder {
 public:
  LayoutBuilder(LineLayout& layout, const Grid& grid, const Context& context)
      : layout_(layout),
        lines_(layout.kinds.emplace_back()),
        grid_(grid),
        context_(context),
        last_(grid.dimension() - 1) {}

  void add(const Moves& moves) {
    if (moves.has(PartKind::axis_planes)) add_axis_planes();
    if (moves.has(PartKind::diagonal_planes)) add_diagonal_planes();
    std::vector<Ray> jumps;
    for (const Ray& ray : rays_of(grid_, moves, context_)) {
      if (ray.max_steps == 1) {
        jumps.push_back(ray);
      } else if (ray.legs.front().second > 0) {
        add_ride(ray);
      }
    }
    if (!jumps.empty() || !lines_.has_lines()) add_leaps(jumps);
  }

 private:
  void add_axis_planes() {
    for (std::size_t axis = 0; axis < last_; ++axis) {
      const std::size_t first = reserve(static_cast<std::size_t>(grid_.sides()[axis]));
      lines_.along.push_back(
          for_rows([&](std::size_t, const Point& at) { return first + to_size(at[axis]); }));
    }
    lines_.crossing.push_back({RowStarts(layout_.rows, reserve(layout_.row_length))});
  }

  /// A plane is a value of a signed sum of the coordinates: on a torus, modulo the gcd of the sides.
  void add_diagonal_planes() {
    const Point& sides = grid_.sides();
    std::size_t modulus = 0;
    std::size_t width = 0;
    for (const std::int64_t side : sides) {
      if (grid_.is_torus()) modulus = std::gcd(modulus, to_size(side));
      width += to_size(side);
    }
    for (std::size_t signs = 0; signs >> last_ == 0; ++signs) {
      const std::size_t first = reserve(width + modulus);
      RowStarts starts = for_rows([&](std::size_t, const Point& at) {
        std::size_t sum = 0;
        for (std::size_t axis = 0; axis < last_; ++axis)
          sum += to_size((signs >> axis & 1U) == 0 ? at[axis] : sides[axis] - 1 - at[axis]);
        return first + (modulus == 0 ? sum : sum % modulus);
      });
      add_family({std::move(starts), modulus, first, width + modulus});
    }
  }

  /// The ray leads from row to row in chains, and the rows of a chain share one strip of bits.
  void add_ride(const Ray& ray) {
    constexpr std::size_t unset = ~std::size_t{0};
    const std::int64_t shift = shift_of(ray);
    const RowStarts next = rows_ahead(ray);
    LineFamily family{RowStarts(layout_.rows, unset), 0, reserve(0)};
    std::vector<std::size_t> chain;
    for (std::size_t head = 0; head < layout_.rows; ++head) {
      if (family.starts[head] != unset) continue;
      context_.throw_if_stopped();
      chain.assign(1, head);
      while (next[chain.back()] != off_board && next[chain.back()] != head)
        chain.push_back(next[chain.back()]);
      if (next[chain.back()] == off_board || shift == 0) {
        lay_open_chain(chain, shift, family);
      } else {
        lay_closed_chain(chain, shift, family);
      }
    }
    add_family(std::move(family));
  }

  /// The rows stand so far apart that a leap off the side of one finds nothing.
  void add_leaps(const std::vector<Ray>& leaps) {
    const std::size_t length = layout_.row_length;
    std::size_t gap = grid_.is_torus() ? length : 0;
    for (const Ray& leap : leaps) gap = std::max(gap, to_size(std::abs(shift_of(leap))));
    const std::size_t width = round_up(length + gap, word_bits);
    reserve(gap);
    const std::size_t first = reserve(width * layout_.rows);
    const std::size_t empty_row = reserve(length);
    lines_.occupied = {for_rows([&](std::size_t row, const Point&) { return first + row * width; }),
                       grid_.is_torus() ? length : 0, first, width};
    for (const Ray& leap : leaps) {
      const std::int64_t shift = shift_of(leap);
      const std::size_t start = first + to_size(shift) + (grid_.is_torus() && shift < 0 ? length : 0);
      for (std::size_t& row : lines_.leaps.emplace_back(rows_ahead(leap)))
        row = row == off_board ? empty_row : start + row * width;
    }
  }

  static constexpr std::size_t off_board = ~std::size_t{0};

  static std::size_t to_size(std::int64_t value) { return static_cast<std::size_t>(value); }

  /// The bits start at a whole word, where reading needs no shift.
  std::size_t reserve(std::size_t bits) {
    const std::size_t first = round_up(layout_.bits, word_bits);
    layout_.bits = first + bits;
    return first;
  }

  /// Lists `value(row, its coordinates)`.
  template <typename Value>
  RowStarts for_rows(Value value) const {
    RowStarts values(layout_.rows);
    Point at(last_);
    for (std::size_t row = 0; row < values.size(); ++row) {
      if (row % 65536 == 0) context_.throw_if_stopped();
      values[row] = value(row, at);
      for (std::size_t axis = last_; axis-- > 0 && ++at[axis] == grid_.sides()[axis];) at[axis] = 0;
    }
    return values;
  }

  std::int64_t shift_of(const Ray& ray) const {
    return ray.legs.back().first == last_ ? ray.legs.back().second : 0;
  }

  /// Returns the row one step ahead of each, or `off_board`.
  RowStarts rows_ahead(const Ray& ray) const {
    Point strides = grid_.strides();
    for (std::int64_t& stride : strides) stride /= grid_.sides().back();
    return for_rows([&](std::size_t row, const Point& at) {
      for (const auto& [axis, move] : ray.legs) {
        if (axis == last_) break;
        const std::int64_t side = grid_.sides()[axis];
        const std::int64_t to = at[axis] + move;
        const std::int64_t turn = to < 0 ? side : to >= side ? -side : 0;
        if (turn != 0 && !grid_.is_torus()) return off_board;
        row += to_size((move + turn) * strides[axis]);
      }
      return row;
    });
  }

  void lay_open_chain(const std::vector<std::size_t>& chain, std::int64_t shift, LineFamily& family) {
    const std::size_t drift = to_size(std::abs(shift)) * (chain.size() - 1);
    std::size_t start = reserve(layout_.row_length + drift) + (shift > 0 ? drift : 0);
    for (const std::size_t row : chain) family.starts[row] = std::exchange(start, start - to_size(shift));
  }

  /// The line comes back to its row: round a torus, or at once for a step along the row. All chains of such a
  /// family have the same length.
  void lay_closed_chain(const std::vector<std::size_t>& chain, std::int64_t shift, LineFamily& family) {
    const std::size_t length = layout_.row_length;
    const std::size_t step = to_size(std::abs(shift));
    const std::size_t period = grid_.is_torus() ? std::gcd(length, chain.size() * step) : step;
    family.period = period;
    family.width = period == 1 ? 1 : round_up(length + (grid_.is_torus() ? period : 0), word_bits);
    const std::size_t strip = std::exchange(layout_.bits, layout_.bits + family.width);
    const std::size_t back = shift < 0 ? step % period : period - step % period;
    std::size_t offset = 0;
    for (const std::size_t row : chain) {
      family.starts[row] = strip + offset;
      offset = (offset + back) % period;
    }
  }

  void add_family(LineFamily family) {
    if (family.period == 1) {
      lines_.along.push_back(std::move(family.starts));
    } else {
      lines_.crossing.push_back(std::move(family));
    }
  }

  LineLayout& layout_;
  KindLines& lines_;
  const Grid& grid_;
  const Context& context_;
  std::size_t last_;
};

}  // namespace

LineLayout::LineLayout(const Problem& problem, const Context& context)
    : row_length(static_cast<std::size_t>(problem.board.sides().back())),
      rows(static_cast<std::size_t>(problem.board.cell_count()) / row_length),
      attacks_own_cell(safesquares::attacks_own_cell(problem.model.own_cell())) {
  const Grid grid(problem.board);
  kinds.reserve(problem.kinds.size());
  for (const Kind& kind : problem.kinds)
    LayoutBuilder(*this, grid, context).add(moves_of(kind.piece, problem.board.dimension()));
}

LayoutEstimate estimate_layout(const Board& board, const Moves& moves) {
  const int k = board.dimension();
  const double length = approximate(board.sides().back());
  const double rows = approximate(board.cell_count()) / length;
  const double strip = (board.is_torus() ? 2 : 1) * length + word_bits;
  const RayEstimate rays = estimate_rays(board, moves);
  LayoutEstimate layout;
  for (const Step& step : moves.riders()) {
    const double families = std::min(approximate(count_directions(step, k)), 1e50) / 2;
    // A chain starts where the row one step back is off the board, and a long step along a row is a chain.
    const double legs = approximate(std::reduce(step.begin(), step.end()));
    const double starting =
        step.size() == 1 && legs > 1 ? 1.0 / k : legs / approximate(std::ranges::min(board.sides()));
    layout.families += families;
    layout.bits += families * rows * (std::min(starting, 1.0) * strip + 1);
  }
  layout.leaps = std::max(0.0, rays.rays - 2 * layout.families);
  const double planes = (moves.has(PartKind::axis_planes) ? k : 0) +
                        (moves.has(PartKind::diagonal_planes) ? std::ldexp(1.0, std::min(k - 1, 150)) : 0);
  layout.families += planes;
  layout.bits += planes * k * strip;
  if (layout.leaps > 0) layout.bits += rows * strip;
  const double tables = layout.families + layout.leaps + 1;
  layout.cost = rays.cost + Cost{tables * (4 * seconds_per::allocation + rows * seconds_per::random_access),
                                 tables * (64 + rows * 8)};
  return layout;
}

}  // namespace safesquares
