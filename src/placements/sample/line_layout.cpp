#include "placements/sample/line_layout.hpp"

#include <algorithm>
#include <boost/integer/mod_inverse.hpp>
#include <cmath>
#include <numeric>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
#include "board/flats.hpp"
#include "board/move_set.hpp"
#include "placements/sample/vector_code.hpp"

namespace safesquares {
namespace {

Ray turned_round(Ray ray) {
  for (auto& leg : ray.legs) leg.second = -leg.second;
  return ray;
}

/// Adds the bits of one more kind to a layout.
class LayoutBuilder {
 public:
  LayoutBuilder(LineLayout& layout, const Grid& grid, const Context& context)
      : layout_(layout),
        lines_(layout.kinds.emplace_back()),
        grid_(grid),
        context_(context),
        last_(grid.dimension() - 1),
        rows_wrap_(grid.wraps(last_)) {}

  void add(const Moves& moves) {
    const int k = grid_.board().dimension();
    for (const FlatOrbit& orbit : flat_orbits(moves, k))
      for_each_flat(orbit, k, [&](const SingleFlat& flat) { add_flat(flat); });
    std::vector<Ray> jumps;
    const std::vector<Ray> rays = rays_of(grid_, moves, context_);
    for (const Ray& ray : rays) {
      const bool both_ways = std::ranges::binary_search(rays, turned_round(ray));
      if (ray.max_steps == 1) {
        jumps.push_back(ray);
      } else if (!both_ways && !closes_on_itself(ray, grid_)) {
        add_shadow(ray);
      } else if (!both_ways || ray.legs.front().second > 0) {
        add_ride(ray);
      }
    }
    if (!jumps.empty() || (!lines_.has_lines() && lines_.shadows.empty())) add_leaps(jumps);
  }

 private:
  /// How the product with a flat's normal varies over the board. The constant makes its least value 0.
  struct FlatForm {
    Point weights;
    std::int64_t constant = 0;
    /// The first cells of the rows have values below this.
    std::int64_t span = 1;
    /// Whole turns change the value by multiples of this. It is 0 if they join no two values.
    std::int64_t modulus = 0;
  };

  FlatForm form_of(const SingleFlat& flat) const {
    FlatForm form{Point(last_ + 1)};
    const int sign = flat.axes.back() == last_ && flat.normal.back() < 0 ? -1 : 1;
    std::int64_t highest = 0;
    for (std::size_t index = 0; index < flat.axes.size(); ++index) {
      const std::size_t axis = flat.axes[index];
      const std::int64_t weight = form.weights[axis] = sign * to_int64(flat.normal[index]);
      const std::int64_t range = to_int64(abs(flat.normal[index]) * (grid_.sides()[axis] - 1));
      if (grid_.wraps(axis)) form.modulus = std::gcd(form.modulus, range + std::abs(weight));
      if (weight < 0) form.constant += range;
      if (axis != last_) form.span += range;
      highest += range;
    }
    if (form.modulus > highest) form.modulus = 0;
    if (form.modulus != 0) form.span = form.modulus;
    return form;
  }

  /// A flat is known by the coordinates outside its axes, and by a value of its form. Along a row that value
  /// grows in steps of one weight, so the values that a row can take share a strip.
  void add_flat(const SingleFlat& flat) {
    const FlatForm form = form_of(flat);
    const std::int64_t weight = form.weights.back();
    const std::int64_t spacing = weight == 0 ? form.span : std::gcd(weight, form.modulus);
    const std::int64_t period = weight == 0 ? (flat.axes.back() == last_ ? 1 : 0) : form.modulus / spacing;
    const std::int64_t inverse =
        period > 1 ? boost::integer::mod_inverse(weight / spacing % period, period) : 1;
    const std::size_t width =
        period == 1 ? 1 : round_up(layout_.row_length + to_size((form.span - 1) / spacing), word_bits);
    Point strips_per_step(last_);
    std::int64_t strips = std::min(spacing, form.span);
    for (std::size_t axis = 0; axis < last_; ++axis) {
      if (!std::ranges::binary_search(flat.axes, axis))
        strips_per_step[axis] = std::exchange(strips, strips * grid_.sides()[axis]);
    }
    const std::size_t first = reserve(to_size(strips) * width);
    RowStarts starts = for_rows([&](std::size_t /*row*/, const Point& at) {
      std::int64_t value = std::inner_product(at.begin(), at.end(), form.weights.begin(), form.constant);
      if (form.modulus != 0) value %= form.modulus;
      const std::int64_t strip =
          std::inner_product(at.begin(), at.end(), strips_per_step.begin(), value % spacing);
      const std::int64_t offset =
          inverse == 1 ? value / spacing : wrapped_after(0, value / spacing, inverse, period);
      return first + to_size(strip) * width + to_size(offset);
    });
    add_family({std::move(starts), to_size(period), first, width});
  }

  /// The ray leads from row to row in chains. Calls visit(chain, whether it leads back to its first row).
  template <typename Visit>
  void for_each_chain(const Ray& ray, Visit visit) const {
    const bool closed = std::ranges::all_of(
        ray.legs, [&](const auto& leg) { return leg.first == last_ || grid_.wraps(leg.first); });
    const RowStarts next = rows_ahead(ray);
    std::vector<bool> is_later(layout_.rows);
    for (const std::size_t row : next) {
      if (!closed && row != off_board) is_later[row] = true;
    }
    std::vector<std::size_t> chain;
    for (std::size_t head = 0; head < layout_.rows; ++head) {
      if (is_later[head]) continue;
      context_.throw_if_stopped();
      chain.assign(1, head);
      while (next[chain.back()] != off_board && next[chain.back()] != head)
        is_later[chain.emplace_back(next[chain.back()])] = true;
      visit(chain, closed);
    }
  }

  /// The rows of a chain share one strip of bits.
  void add_ride(const Ray& ray) {
    const std::int64_t shift = shift_of(ray);
    LineFamily family{RowStarts(layout_.rows), 0, reserve(0)};
    for_each_chain(ray, [&](const std::vector<std::size_t>& chain, bool closed) {
      const std::size_t lap = closed ? chain.size() * to_size(std::abs(shift)) : 0;
      const std::size_t period = rows_wrap_ && shift != 0 ? std::gcd(layout_.row_length, lap) : lap;
      if (period == 0) return lay_open_chain(chain, shift, family);
      lay_repeating_chain(chain, shift, period, family);
    });
    add_family(std::move(family));
  }

  /// Gives each cell a bit. The rows stand so far apart that a step off the side of one finds nothing.
  LineFamily lay_cells(std::size_t longest_shift) {
    const std::size_t gap = rows_wrap_ ? layout_.row_length : longest_shift;
    const std::size_t width = round_up(layout_.row_length + gap, word_bits);
    reserve(gap);
    const std::size_t first = reserve(width * layout_.rows);
    if (!empty_row_) empty_row_ = reserve(layout_.row_length);
    return {for_rows([&](std::size_t row, const Point& /*at*/) { return first + row * width; }), 0, first,
            width};
  }

  /// The bits of the cells that lie one step behind each row, read from so much further along.
  RowStarts bits_behind(const Ray& ray, const LineFamily& cells, std::int64_t further) const {
    RowStarts starts = rows_ahead(turned_round(ray));
    for (std::size_t& row : starts)
      row = row == off_board ? empty_row_.value() : cells.starts[row] + to_size(further - shift_of(ray));
    return starts;
  }

  /// A row that wraps is stored twice over.
  void add_leaps(const std::vector<Ray>& leaps) {
    std::size_t longest_shift = 0;
    for (const Ray& leap : leaps) longest_shift = std::max(longest_shift, to_size(std::abs(shift_of(leap))));
    LineFamily& occupied = lines_.occupied.emplace(lay_cells(longest_shift));
    if (rows_wrap_) occupied.period = layout_.row_length;
    for (const Ray& leap : leaps)
      lines_.leaps.push_back(
          bits_behind(leap, occupied, rows_wrap_ && shift_of(leap) > 0 ? grid_.sides().back() : 0));
  }

  /// A step round the end of a row takes a second window.
  void add_shadow(const Ray& ray) {
    const std::int64_t shift = shift_of(ray);
    const std::int64_t length = grid_.sides().back();
    const LineFamily cells = lay_cells(to_size(std::abs(shift)));
    std::vector<RowStarts> behind{bits_behind(ray, cells, 0)};
    if (rows_wrap_ && shift != 0) behind.push_back(bits_behind(ray, cells, shift > 0 ? length : -length));
    Shadow& shadow = lines_.shadows.emplace_back(Shadow{cells.starts});
    if (ray.legs.front().first == last_) {
      shadow.step_in_row = shift;
    } else {
      for_each_chain(ray, [&](const std::vector<std::size_t>& chain, bool closed) {
        // A closed chain is run through until the ray has left the rows by their side.
        if (closed) shadow.laps = to_size((length - 1) / std::abs(shift)) / chain.size() + 2;
        for (const std::size_t row : std::span(chain).subspan(closed ? 0 : 1)) {
          for (const RowStarts& from : behind) shadow.spills.push_back({cells.starts[row], from[row]});
        }
      });
    }
    if (layout_.attacks_own_cell) behind = {cells.starts};
    std::ranges::move(behind, std::back_inserter(lines_.leaps));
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
        if (turn != 0 && !grid_.wraps(axis)) return off_board;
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

  /// Cells of a row that lie `period` apart share a line: it comes back to the row, or goes round its end.
  /// All chains of such a family have the same period.
  void lay_repeating_chain(const std::vector<std::size_t>& chain, std::int64_t shift, std::size_t period,
                           LineFamily& family) {
    const std::size_t step = to_size(std::abs(shift));
    const bool drifts = rows_wrap_ || chain.size() > 1;
    family.period = period;
    family.width = period == 1 ? 1 : round_up(layout_.row_length + (drifts ? period : 0), word_bits);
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
  bool rows_wrap_;
  /// These bits are never set.
  std::optional<std::size_t> empty_row_;
};

/// Adds the lines and the shadows of the oriented rays.
void estimate_oriented_rays(const Board& board, const Moves& moves, double strip, LayoutEstimate& layout) {
  const double length = approximate(board.sides().back());
  const double rows = approximate(box_cell_count(board)) / length;
  const std::vector<Displacement> rays = moves.steps(PartKind::oriented_ray);
  for (const Displacement& ray : rays) {
    double starting = 0;
    double chain = 1;
    bool closed = true;
    for (std::size_t axis = 0; axis + 1 < ray.size(); ++axis) {
      if (ray[axis].is_zero()) continue;
      const double share = std::min(approximate(abs(ray[axis])) / approximate(board.sides()[axis]), 1.0);
      starting += share;
      chain = std::max(chain, 1 / share);
      closed = closed && board.wraps()[axis];
    }
    const double shift = std::min(approximate(abs(ray.back())), length);
    if (std::ranges::count(rays, opposite(ray)) > 0) {
      layout.families += 0.5;
      layout.bits += rows * (std::min(starting + (shift > 1 ? 1 / chain : 0), 1.0) * strip + shift) / 2;
      continue;
    }
    layout.spills += closed && starting > 0 && shift > 0 ? 3 + length / shift / chain : 1;
    layout.bits += rows * (strip + shift);
  }
}

}  // namespace

LineLayout::LineLayout(const Problem& problem, const Context& context)
    : row_length(static_cast<std::size_t>(problem.board.sides().back())),
      rows(static_cast<std::size_t>(box_cell_count(problem.board)) / row_length),
      attacks_own_cell(safesquares::attacks_own_cell(problem.model.own_cell())),
      row_words(round_up(words_for(row_length), vector_words)) {
  const Grid grid(problem.board);
  const Bits past_row = bit_range(row_length, row_words * word_bits, row_words * word_bits);
  for (std::size_t row = 0; row < (grid.holes().empty() ? 1 : rows); ++row)
    never_safe.insert(never_safe.end(), past_row.begin(), past_row.end());
  for (const auto hole : grid.holes()) {
    const auto cell = static_cast<std::size_t>(hole);
    set_bit(&never_safe[cell / row_length * row_words], cell % row_length);
  }
  kinds.reserve(problem.kinds.size());
  for (const Kind& kind : problem.kinds)
    LayoutBuilder(*this, grid, context).add(moves_of(kind.piece, problem.board.dimension()));
}

LayoutEstimate estimate_layout(const Board& board, const Moves& moves) {
  const int k = board.dimension();
  const double length = approximate(board.sides().back());
  const double rows = approximate(box_cell_count(board)) / length;
  const double strip = (board.wraps().back() ? 2 : 1) * length + word_bits;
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
  estimate_oriented_rays(board, moves, strip, layout);
  layout.leaps = std::max(0.0, rays.rays - 2 * layout.families);
  if (layout.leaps > 0) layout.bits += rows * strip;
  std::vector<Integer> sides = board.sides();
  std::sort(sides.rbegin(), sides.rend());
  const double flats = count_parts(moves, k).planes;
  for (const FlatOrbit& flat : flat_orbits(moves, k)) {
    // There is a strip for each choice of the coordinates outside a flat's axes, and the normal widens it.
    double bits = std::min(approximate(count_flats(flat, k)), 1e30) * (strip + approximate(sides.front())) *
                  approximate(std::reduce(flat.normal.begin(), flat.normal.end()));
    for (int axis = 0; axis + flat.dimension + 1 < k; ++axis) bits *= approximate(sides[axis]);
    layout.bits += bits;
  }
  layout.families += flats;
  const double tables = layout.families + layout.leaps +
                        4 * static_cast<double>(moves.steps(PartKind::oriented_ray).size()) + 1;
  const double hole_bytes = board.holes().empty() ? 0 : rows * (length / 8 + 32);
  layout.cost = rays.cost + Cost{(4 * tables + 2 * k * flats) * seconds_per::allocation +
                                     tables * rows * seconds_per::random_access,
                                 tables * (64 + rows * 8) + 64 * k * flats + hole_bytes};
  return layout;
}

}  // namespace safesquares
