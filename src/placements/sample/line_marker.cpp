// A piece sets one bit for each of its lines or planes. The unsafe cells of a row are then a union of windows
// into those bits, one for each direction, and are counted hundreds at a time without ever being stored.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <vector>

#include "placements/sample/divider.hpp"
#include "placements/sample/line_layout.hpp"
#include "placements/sample/marker.hpp"

namespace safesquares {
namespace {

/// A long row is read so many vectors at a time, which stay in registers.
constexpr std::size_t block_vectors = 4;
constexpr std::size_t block_words = block_vectors * vector_words;

/// Whether to keep the bits eight times, each copy shifted by one more. Any window then starts at a whole
/// byte of some copy, and is a plain load. That pays while the copies are small, beside both the board and
/// the cache.
bool wants_copies(double bits, double cells) {
  return std::endian::native == std::endian::little && 32 * bits < cells && bits < 2e6;
}

struct RowPlace {
  std::size_t row;
  std::size_t column;
};

class LineMarker {
 public:
  explicit LineMarker(std::shared_ptr<const LineLayout> layout)
      : layout_(std::move(layout)),
        by_rows_(layout_->row_length),
        lines_(words_for(layout_->bits) + vector_words + 2),
        past_row_(bit_range(layout_->row_length, row_words() * word_bits, row_words() * word_bits)) {
    for (const LineFamily& family : layout_->crossing) windows_.push_back(family.starts.data());
    for (const RowStarts& leap : layout_->leaps) windows_.push_back(leap.data());
    if (layout_->crossing.empty() && layout_->along.empty()) {
      if (layout_->attacks_own_cell) windows_.push_back(layout_->occupied->starts.data());
    } else if (!layout_->attacks_own_cell) {
      shared_lines_ = lines_;
    }
    if (wants_copies(static_cast<double>(layout_->bits),
                     static_cast<double>(layout_->rows * layout_->row_length)))
      copies_.resize(8 * lines_.size());
  }

  [[gnu::always_inline]] void place(CellSpan cells, const Context& context) {
    const Divider by_rows = by_rows_;
    const std::span<RowPlace> places(places_.data(), cells.size());
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const auto [row, column] = by_rows(static_cast<std::size_t>(cells[index]));
      places[index] = {row, column};
    }
    if (layout_->occupied) mark(*layout_->occupied, places);
    if (!shared_lines_.empty()) return place_and_keep(places, context);
    Word* const lines = lines_.data();
    for (const RowStarts& family : layout_->along) {
      for (const RowPlace place : places) set_bit(lines, family[place.row]);
    }
    for (const LineFamily& family : layout_->crossing) mark(family, places);
  }

  [[gnu::always_inline]] std::int64_t take_safe_count(const Context& context) {
    if (!copies_.empty()) make_copies();
    std::size_t safe = copies_.empty() ? count_safe<false>(context) : count_safe<true>(context);
    if (!shared_lines_.empty()) safe += take_unattacked_pieces(context);
    std::ranges::fill(lines_, 0);
    return static_cast<std::int64_t>(safe);
  }

 private:
  static constexpr std::size_t words_between_polls = 1 << 22;

  std::size_t row_words() const { return round_up(words_for(layout_->row_length), vector_words); }

  /// The first of the bits that stand for the line through this cell.
  static std::size_t bit_of(const LineFamily& family, RowPlace place) {
    const std::size_t bit = family.starts[place.row] + place.column;
    if (family.period == 0) return bit;
    const std::size_t within = (bit - family.first) % family.width;
    return bit - within + within % family.period;
  }

  [[gnu::always_inline]] void mark(const LineFamily& family, std::span<const RowPlace> places) {
    Word* const lines = lines_.data();
    const std::size_t* const starts = family.starts.data();
    if (family.period != 0) return mark_repeating(family, places);
    for (const RowPlace place : places) set_bit(lines, starts[place.row] + place.column);
  }

  void mark_repeating(const LineFamily& family, std::span<const RowPlace> places) {
    Word* const lines = lines_.data();
    const std::size_t period = family.period;
    const Divider by_strips(family.width);
    const Divider by_periods(period);
    for (const RowPlace place : places) {
      const std::size_t bit = family.starts[place.row] + place.column;
      // With a long period, marking again is quicker than a branch.
      if (4 * period < family.width && has_bit(lines, bit)) continue;
      const std::size_t within = by_strips(bit - family.first).remainder;
      const std::size_t end = bit - within + family.width;
      for (std::size_t at = bit - within + by_periods(within).remainder; at < end; at += period)
        set_bit(lines, at);
    }
  }

  /// Those that no line holds whole. They are listed first, since a branch on each would be unpredictable.
  [[gnu::always_inline]] std::span<const std::size_t> open_rows(std::size_t first, std::size_t end) {
    std::size_t count = end - first;
    for (std::size_t index = 0; index < count; ++index) open_rows_[index] = first + index;
    const Word* const lines = lines_.data();
    for (const RowStarts& family : layout_->along) {
      const std::size_t* const bits = family.data();
      for (const std::size_t row : std::span(open_rows_.data(), std::exchange(count, 0))) {
        open_rows_[count] = row;
        count += has_bit(lines, bits[row]) ? 0 : 1;
      }
    }
    return {open_rows_.data(), count};
  }

  [[gnu::always_inline]] void make_copies() {
    const std::size_t words = lines_.size();
    const Word* const lines = lines_.data();
    for (std::size_t shift = 0; shift < 8; ++shift) {
      Word* const copy = &copies_[shift * words];
      for (std::size_t word = 0; word + 1 < words; ++word)
        copy[word] = lines[word] >> shift | lines[word + 1] << 1U << (word_bits - 1 - shift);
    }
  }

  template <bool FromCopies>
  [[gnu::always_inline]] std::size_t count_safe(const Context& context) {
    const std::size_t words = row_words();
    const std::size_t rows_at_once =
        std::clamp<std::size_t>(words_between_polls / words / (windows_.size() + 1), 1, open_rows_.size());
    std::size_t safe = 0;
    for (std::size_t first = 0; first < layout_->rows; first += rows_at_once) {
      if (first > 0) context.throw_if_stopped();
      const std::span<const std::size_t> rows =
          open_rows(first, std::min(first + rows_at_once, layout_->rows));
      BitCounter unsafe;
      for (const std::size_t row : rows) {
        std::size_t word = 0;
        for (; word + block_words <= words; word += block_words)
          count_unsafe<FromCopies, block_vectors>(row, word, unsafe);
        for (; word < words; word += vector_words) count_unsafe<FromCopies, 1>(row, word, unsafe);
      }
      safe += rows.size() * words * word_bits - unsafe.total();
    }
    return safe;
  }

  /// In so many vectors of a row, from this word on. Bits past the row's end count too.
  template <bool FromCopies, std::size_t Vectors>
  [[gnu::always_inline]] void count_unsafe(std::size_t row, std::size_t word, BitCounter& counter) const {
    WordVector unsafe[Vectors];  // NOLINT(*-avoid-c-arrays): a template argument would lose the attribute
#pragma GCC unroll 4
    for (std::size_t part = 0; part < Vectors; ++part)
      load(unsafe[part], &past_row_[word + part * vector_words]);
    for (const std::size_t* const starts : windows_) {
      const std::size_t start = starts[row];
#pragma GCC unroll 4
      for (std::size_t part = 0; part < Vectors; ++part)
        add_window<FromCopies>(unsafe[part], start, word + part * vector_words);
    }
    if constexpr (Vectors == 1) {
      counter.add(unsafe[0]);
    } else {
      counter.add(unsafe[0], unsafe[1], unsafe[2], unsafe[3]);
    }
  }

  /// Adds the lines' bits that lie so many words after the bit `start`.
  template <bool FromCopies>
  [[gnu::always_inline]] void add_window(WordVector& unsafe, std::size_t start, std::size_t word) const {
    WordVector low;
    if constexpr (FromCopies) {
      const void* const copy = copies_.data() + start % 8 * lines_.size() + word;
      load(low, static_cast<const std::byte*>(copy) + start / 8);
      unsafe |= low;
    } else {
      const Word* const from = lines_.data() + start / word_bits + word;
      const Word shift = start % word_bits;
      WordVector high;
      load(low, from);
      load(high, from + 1);
      unsafe |= low >> shift | (high + high) << (word_bits - 1 - shift);
    }
  }

  /// Where a piece does not attack its own cell, notes which lines hold a second piece.
  void place_and_keep(std::span<const RowPlace> places, const Context& context) {
    const auto add = [&](std::size_t bit) {
      if (has_bit(lines_.data(), bit)) set_bit(shared_lines_.data(), bit);
    };
    context.throw_if_stopped();
    for (const RowPlace& place : places) {
      for (const RowStarts& family : layout_->along) {
        add(family[place.row]);
        set_bit(lines_.data(), family[place.row]);
      }
      for (const LineFamily& family : layout_->crossing) {
        add(bit_of(family, place));
        mark(family, {&place, 1});
      }
      pieces_.push_back(place);
    }
  }

  /// Their own lines have made these look unsafe.
  std::size_t take_unattacked_pieces(const Context& context) {
    std::size_t count = 0;
    for (std::size_t index = 0; index < pieces_.size(); ++index) {
      if (index % 4096 == 4095) context.throw_if_stopped();
      count += is_attacked(pieces_[index]) ? 0 : 1;
    }
    pieces_.clear();
    std::ranges::fill(shared_lines_, 0);
    return count;
  }

  bool is_attacked(RowPlace piece) const {
    const Word* const shared = shared_lines_.data();
    return std::ranges::any_of(layout_->along,
                               [&](const RowStarts& family) { return has_bit(shared, family[piece.row]); }) ||
           std::ranges::any_of(
               layout_->crossing,
               [&](const LineFamily& family) { return has_bit(shared, bit_of(family, piece)); }) ||
           std::ranges::any_of(layout_->leaps, [&](const RowStarts& leap) {
             return has_bit(lines_.data(), leap[piece.row] + piece.column);
           });
  }

  std::shared_ptr<const LineLayout> layout_;
  Divider by_rows_;
  /// With room for a window to run past the last bit.
  Bits lines_;
  /// Empty unless `wants_copies`.
  Bits copies_;
  /// The bits that round a row up to whole vectors.
  Bits past_row_;
  std::vector<const std::size_t*> windows_;
  std::vector<RowPlace> places_ = std::vector<RowPlace>(RandomCells::portion);
  std::vector<std::size_t> open_rows_ = std::vector<std::size_t>(1024);
  /// Both are empty unless pieces have lines and do not attack their own cells.
  Bits shared_lines_;
  std::vector<RowPlace> pieces_;
};

}  // namespace

MarkerPlan plan_line_marker(const SampledProblem& problem) {
  if (problem.moves.has(PartKind::predicate)) return std::nullopt;
  const LayoutEstimate layout = estimate_layout(problem);
  const double length = approximate(problem.board.sides().back());
  const double rows = approximate(problem.board.cell_count()) / length;
  const double pieces = std::min(approximate(problem.p), 1e50);
  // A rook's line closes its row, and a hyper-rook's planes close more.
  const bool closes_rows = std::ranges::count(problem.moves.riders(), Step{1}) > 0;
  const double open = problem.moves.has(PartKind::axis_planes)
                          ? std::exp(-pieces * (problem.board.dimension() - 1) / length)
                          : std::exp(closes_rows ? -pieces / rows : 0);
  const double vectors = std::ceil(length / (vector_words * word_bits));
  const double reading = (layout.families + layout.leaps + 1) * (1e-9 + vectors * 6e-10);
  const double mark = (problem.board.is_torus() ? 6e-9 : 1.2e-9) + (rows > 1e5 ? 4e-9 : 0);
  const double marking = pieces * (2e-9 + (layout.families + 1) * mark);
  Cost trial{2e-8 + marking + rows * (1e-9 + open * reading) + layout.bits * 5e-12,
             3e4 + (layout.bits + length) / 8};
  if (!attacks_own_cell(problem.model.own_cell()) && layout.families > 0)
    trial = trial + Cost{3 * marking, layout.bits / 8 + 32 * approximate(problem.max_occupied())};
  const auto run = [=](const Context& running) {
    return samplers_with<LineMarker>(problem, LineLayout(problem, running));
  };
  return SamplerPlan{{"lines", layout.cost, run}, trial};
}

}  // namespace safesquares
