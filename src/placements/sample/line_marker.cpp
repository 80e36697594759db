// A piece sets one bit for each of its lines or flats. The unsafe cells of a row are then a union of windows
// into those bits, one for each direction, and are counted hundreds at a time without ever being stored.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdlib>
#include <cstring>
#include <vector>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/board.hpp"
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
        past_row_(bit_range(layout_->row_length, row_words() * word_bits, row_words() * word_bits)),
        never_safe_stride_(layout_->never_safe.size() > row_words() ? row_words() : 0) {
    for (const KindLines& kind : layout_->kinds) {
      for (const RowStarts& family : kind.along) along_.push_back(family.data());
      for (const LineFamily& family : kind.crossing) windows_.push_back(family.starts.data());
      for (const RowStarts& leap : kind.leaps) windows_.push_back(leap.data());
      if (!kind.has_lines() && kind.shadows.empty() && layout_->attacks_own_cell)
        windows_.push_back(kind.occupied->starts.data());
      if (kind.has_lines() && !layout_->attacks_own_cell) shared_lines_ = lines_;
    }
    if (wants_copies(static_cast<double>(layout_->bits),
                     static_cast<double>(layout_->rows * layout_->row_length)))
      copies_.resize(8 * lines_.size());
  }

  [[gnu::always_inline]] void place(std::size_t kind, CellSpan cells, const Context& context) {
    const KindLines& own = layout_->kinds[kind];
    const Divider by_rows = by_rows_;
    // Scratch space stays out of the marker, which a cover time copies often.
    std::array<RowPlace, RandomCells::portion> room;
    const std::span<RowPlace> places(room.data(), cells.size());
    for (std::size_t index = 0; index < cells.size(); ++index) {
      const auto [row, column] = by_rows(static_cast<std::size_t>(cells[index]));
      places[index] = {row, column};
    }
    if (own.occupied) mark(*own.occupied, places);
    for (const Shadow& shadow : own.shadows) start_shadows(shadow, places);
    if (!shared_lines_.empty() && own.has_lines()) return place_and_keep(kind, places, context);
    Word* const lines = lines_.data();
    for (const RowStarts& family : own.along) {
      for (const RowPlace place : places) set_bit(lines, family[place.row]);
    }
    for (const LineFamily& family : own.crossing) mark(family, places);
  }

  [[gnu::always_inline]] std::int64_t take_safe_count(const Context& context) {
    for (const KindLines& kind : layout_->kinds) {
      for (const Shadow& shadow : kind.shadows) spill(shadow, context);
    }
    if (!copies_.empty()) make_copies();
    std::size_t safe = copies_.empty() ? count_safe<false>(context) : count_safe<true>(context);
    if (!shared_lines_.empty()) safe += take_unattacked_pieces(context);
    std::ranges::fill(lines_, 0);
    return static_cast<std::int64_t>(safe);
  }

 private:
  static constexpr std::size_t words_between_polls = 1 << 22;

  std::size_t row_words() const { return layout_->row_words; }

  /// Returns the first of the bits that stand for the line through this cell.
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

  /// A shadow that stays in its row ends at the side, or where another has begun.
  void start_shadows(const Shadow& shadow, std::span<const RowPlace> places) {
    const std::size_t length = layout_->row_length;
    const std::int64_t step = shadow.step_in_row;
    for (const RowPlace place : places) {
      Word* const row = &lines_[shadow.starts[place.row] / word_bits];
      if (std::abs(step) == 1 && !has_bit(row, place.column))
        set_bits(row, step > 0 ? place.column : 0, step > 0 ? length : place.column + 1);
      // A step back past column 0 wraps round, and so ends the loop too.
      for (std::size_t at = place.column; at < length && !has_bit(row, at);
           at += static_cast<std::size_t>(step))
        set_bit(row, at);
    }
  }

  [[gnu::always_inline]] void spill(const Shadow& shadow, const Context& context) {
    const std::size_t words = row_words();
    for (std::size_t lap = 0; lap < shadow.laps; ++lap) {
      context.throw_if_stopped();
      for (const auto [to, from] : shadow.spills) {
        Word* const row = &lines_[to / word_bits];
        for (std::size_t word = 0; word < words; word += vector_words) {
          WordVector gained{};
          WordVector past;
          WordVector held;
          add_window<false>(gained, from, word);
          load(past, &past_row_[word]);
          load(held, row + word);
          held |= gained & ~past;
          std::memcpy(row + word, &held, sizeof held);
        }
      }
    }
  }

  /// Returns the rows that no line holds whole. They are listed first, since a branch on each would be
  /// unpredictable.
  [[gnu::always_inline]] std::span<const std::size_t> open_rows(std::size_t first,
                                                                std::span<std::size_t> room) {
    std::size_t count = std::min(room.size(), layout_->rows - first);
    for (std::size_t index = 0; index < count; ++index) room[index] = first + index;
    const Word* const lines = lines_.data();
    for (const std::size_t* const bits : along_) {
      for (const std::size_t row : std::span(room.data(), std::exchange(count, 0))) {
        room[count] = row;
        count += has_bit(lines, bits[row]) ? 0 : 1;
      }
    }
    return {room.data(), count};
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
    std::array<std::size_t, 1024> room;
    const std::size_t rows_at_once =
        std::clamp<std::size_t>(words_between_polls / words / (windows_.size() + 1), 1, room.size());
    std::size_t safe = 0;
    for (std::size_t first = 0; first < layout_->rows; first += rows_at_once) {
      if (first > 0) context.throw_if_stopped();
      const std::span<const std::size_t> rows = open_rows(first, {room.data(), rows_at_once});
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

  /// Counts the unsafe cells in so many vectors of a row, from this word on. Bits past the row's end count
  /// too.
  template <bool FromCopies, std::size_t Vectors>
  [[gnu::always_inline]] void count_unsafe(std::size_t row, std::size_t word, BitCounter& counter) const {
    WordVector unsafe[Vectors];  // NOLINT(*-avoid-c-arrays): a template argument would lose the attribute
    const Word* const never_safe = layout_->never_safe.data() + row * never_safe_stride_ + word;
#pragma GCC unroll 4
    for (std::size_t part = 0; part < Vectors; ++part) load(unsafe[part], never_safe + part * vector_words);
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
  void place_and_keep(std::size_t kind, std::span<const RowPlace> places, const Context& context) {
    const KindLines& own = layout_->kinds[kind];
    const auto add = [&](std::size_t bit) {
      if (has_bit(lines_.data(), bit)) set_bit(shared_lines_.data(), bit);
    };
    context.throw_if_stopped();
    for (const RowPlace& place : places) {
      for (const RowStarts& family : own.along) {
        add(family[place.row]);
        set_bit(lines_.data(), family[place.row]);
      }
      for (const LineFamily& family : own.crossing) {
        add(bit_of(family, place));
        mark(family, {&place, 1});
      }
    }
    pieces_[kind].insert(pieces_[kind].end(), places.begin(), places.end());
  }

  /// Counts the pieces that only their own lines have made look unsafe.
  std::size_t take_unattacked_pieces(const Context& context) {
    std::size_t count = 0;
    for (std::size_t kind = 0; kind < pieces_.size(); ++kind) {
      for (std::size_t index = 0; index < pieces_[kind].size(); ++index) {
        if (index % 4096 == 4095) context.throw_if_stopped();
        count += is_attacked(pieces_[kind][index], layout_->kinds[kind]) ? 0 : 1;
      }
      pieces_[kind].clear();
    }
    std::ranges::fill(shared_lines_, 0);
    return count;
  }

  bool is_attacked(RowPlace piece, const KindLines& own) const {
    return std::ranges::any_of(layout_->kinds, [&](const KindLines& kind) {
      // A line of the piece's own kind needs a second piece on it.
      const Word* const held = &kind == &own ? shared_lines_.data() : lines_.data();
      const auto along = [&](const RowStarts& family) { return has_bit(held, family[piece.row]); };
      const auto crosses = [&](const LineFamily& family) { return has_bit(held, bit_of(family, piece)); };
      const auto leaps = [&](const RowStarts& leap) {
        return has_bit(lines_.data(), leap[piece.row] + piece.column);
      };
      return std::ranges::any_of(kind.along, along) || std::ranges::any_of(kind.crossing, crosses) ||
             std::ranges::any_of(kind.leaps, leaps);
    });
  }

  std::shared_ptr<const LineLayout> layout_;
  Divider by_rows_;
  /// The bits have room for a window to run past the last.
  Bits lines_;
  /// The shifted copies of `lines_` are empty unless `wants_copies` holds.
  Bits copies_;
  /// The bits that round a row up to whole vectors.
  Bits past_row_;
  std::size_t never_safe_stride_;
  /// These point to the row starts of all kinds: for lines that hold whole rows, and for all the rest.
  std::vector<const std::size_t*> along_;
  std::vector<const std::size_t*> windows_;
  /// The lines that hold two pieces, and the pieces of each kind. Both are empty unless pieces have lines and
  /// do not attack their own cells.
  Bits shared_lines_;
  std::vector<std::vector<RowPlace>> pieces_ = std::vector<std::vector<RowPlace>>(layout_->kinds.size());
};

}  // namespace

MarkerPlan plan_line_marker(const Problem& problem) {
  const Board& board = problem.board;
  const bool own_cell = attacks_own_cell(problem.model.own_cell());
  // Two kinds on one cell would lie on each other's lines, though neither attacks that cell.
  if (problem.has_several_kinds() && problem.independent() && !own_cell) return std::nullopt;
  const double length = approximate(board.sides().back());
  const double rows = approximate(box_cell_count(board)) / length;
  // Setting a bit takes longer where rows wrap, and where the starts of the rows outgrow the cache.
  constexpr double max_cached_rows = 1e5;
  const double per_mark = (board.wraps().back() ? 6 : 1.2) + (rows > max_cached_rows ? 4 : 0);
  LayoutEstimate all;
  double marking = 0;
  double closers_per_row = 0;
  for (std::size_t kind = 0; kind < problem.kinds.size(); ++kind) {
    const Moves moves = moves_of(problem.kinds[kind].piece, board.dimension());
    const LayoutEstimate one = estimate_layout(board, moves);
    const double pieces = expected_pieces(problem, kind);
    all = {all.cost + one.cost, all.families + one.families, all.leaps + one.leaps, all.spills + one.spills,
           all.bits + one.bits};
    marking += pieces * (2 + (one.families + 1) * per_mark);
    // A rook's line closes its row, and a hyper-rook's planes close more.
    if (moves.has(PartKind::axis_planes)) {
      closers_per_row += pieces * (board.dimension() - 1) / length;
    } else if (std::ranges::count(moves.riders(), Step{1}) > 0) {
      closers_per_row += pieces / rows;
    }
  }
  const double vectors = std::ceil(length / (vector_words * word_bits));
  const double reading = std::exp(-closers_per_row) * (all.families + all.leaps + 1) * (1 + 0.6 * vectors);
  Cost trial{(20 + marking + rows * (1 + reading + all.spills * (3 + 2 * vectors)) + all.bits / 200) *
                 seconds_per::word_operation,
             1e3 + (all.bits + length) / 8};
  if (!own_cell && all.families > 0) {
    const double kept_pieces = std::min(expected_pieces(problem), approximate(board.cell_count()));
    trial = trial + Cost{3 * marking * seconds_per::word_operation, all.bits / 8 + 32 * kept_pieces};
  }
  const auto run = [=](const Context& running) {
    return samplers_with<LineMarker>(problem, LineLayout(problem, running));
  };
  return marker_plan(problem, all.cost, trial, run);
}

}  // namespace safesquares
