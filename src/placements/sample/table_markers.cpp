// The markers that serve any piece, through its table of displacements: masks, a stencil, and the definition.
#include <algorithm>
#include <array>
#include <cstring>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "board/board.hpp"
#include "placements/army_board.hpp"
#include "placements/judge.hpp"
#include "placements/sample/marker.hpp"

namespace safesquares {
namespace {

/// Beyond this the masks outgrow the caches.
constexpr int max_masked_cells = 4096;

std::size_t mask_words(std::int64_t cells) {
  return round_up(words_for(static_cast<std::size_t>(cells)), vector_words);
}

/// Each cell has a mask of all that it attacks, and a trial unites those of its pieces.
struct Masks {
  Masks(const AttackTable& table, const Context& context)
      : cells(static_cast<std::size_t>(table.grid().board().cell_count())),
        words(mask_words(table.grid().size())),
        bits(static_cast<std::size_t>(table.grid().size()) * words) {
    for (const std::int64_t cell : table.grid().cells()) {
      context.throw_if_stopped();
      for (const std::int64_t attacked : table.attacked_from(cell))
        set_bit(&bits[static_cast<std::size_t>(cell) * words], static_cast<std::size_t>(attacked));
    }
  }

  /// The number of cells that are not removed. The masks have bits for the others too.
  std::size_t cells;
  std::size_t words;
  Bits bits;
};

/// Keeps the whole trial in registers, for distinct cells of a whole board that fits one word.
struct WordTrial {
  [[gnu::always_inline]] std::int64_t value(RandomStream random, const Context& /*context*/) const {
    Word unsafe = 0;
    draw.each_cell(random, [&, bits = masks.bits.data()](Word cell) { unsafe |= bits[cell * vector_words]; });
    return static_cast<std::int64_t>(masks.cells - count_bits(unsafe));
  }

  WordDraw draw;
  Masks masks;
};

class MaskMarker {
 public:
  explicit MaskMarker(std::shared_ptr<const Masks> masks) : masks_(std::move(masks)) {}

  [[gnu::always_inline]] void place(std::size_t /*kind*/, CellSpan cells, const Context& /*context*/) {
    const std::size_t length = masks_->words;
    const Word* const bits = masks_->bits.data();
    for (std::size_t word = 0; word < length; word += vector_words) {
      WordVector united;
      load(united, &unsafe_[word]);
      for (const std::int64_t cell : cells) {
        WordVector mask;
        load(mask, bits + static_cast<std::size_t>(cell) * length + word);
        united |= mask;
      }
      std::memcpy(&unsafe_[word], &united, sizeof united);
    }
  }

  [[gnu::always_inline]] std::int64_t take_safe_count(const Context& /*context*/) {
    std::size_t safe = masks_->cells;
    for (Word& word : std::span(unsafe_).first(masks_->words)) safe -= count_bits(std::exchange(word, 0));
    return static_cast<std::int64_t>(safe);
  }

 private:
  std::shared_ptr<const Masks> masks_;
  std::array<Word, max_masked_cells / word_bits> unsafe_{};
};

/// The board is cut into rows along its last axis. For each absolute displacement between two rows, the
/// stencil has a strip of 2n - 1 bits: what a piece at the strip's middle attacks on the other row.
struct Stencil {
  Stencil(const AttackTable& table, const Context& context)
      : grid(table.grid()),
        length(static_cast<std::size_t>(grid.sides().back())),
        rows(static_cast<std::size_t>(grid.size()) / length),
        strip_words(2 * words_for(length) + 1),
        strips(rows * strip_words) {
    for (std::size_t row = 0; row < rows; ++row) {
      context.throw_if_stopped();
      for (std::size_t offset = 0; offset < length; ++offset) {
        if (!table.reaches(static_cast<std::int64_t>(row * length + offset))) continue;
        set_bit(&strips[row * strip_words], length - 1 - offset);
        set_bit(&strips[row * strip_words], length - 1 + offset);
      }
    }
  }

  Grid grid;
  std::size_t length;
  std::size_t rows;
  std::size_t strip_words;
  Bits strips;
};

class StencilMarker {
 public:
  explicit StencilMarker(std::shared_ptr<const Stencil> stencil)
      : stencil_(std::move(stencil)),
        row_words_(words_for(stencil_->length)),
        unsafe_(stencil_->rows * row_words_) {}

  void place(std::size_t /*kind*/, CellSpan cells, const Context& context) {
    for (const std::int64_t cell : cells) {
      context.throw_if_stopped();
      from_ = stencil_->grid.point_at(cell);
      const std::size_t first_bit = stencil_->length - 1 - static_cast<std::size_t>(from_.back());
      stamp(0, &stencil_->strips[first_bit / word_bits], first_bit % word_bits, unsafe_.data());
    }
  }

  std::int64_t take_safe_count(const Context& /*context*/) {
    const Word on_board = ~Word{0} >> (row_words_ * word_bits - stencil_->length);
    for (std::size_t end = row_words_; end <= unsafe_.size(); end += row_words_) unsafe_[end - 1] &= on_board;
    return stencil_->grid.size() - take_bit_count(unsafe_);
  }

 private:
  /// Covers the rows from `row` on that share their coordinates before `axis`; returns the next row.
  Word* stamp(std::size_t axis, const Word* strips, std::size_t shift, Word* row) const {
    const Grid& grid = stencil_->grid;
    const std::size_t words = row_words_;
    const std::int64_t from = from_[axis];
    const std::int64_t side = grid.sides()[axis];
    const auto stride =
        grid.strides()[axis] / grid.sides().back() * static_cast<std::int64_t>(stencil_->strip_words);
    const bool innermost = axis + 2 == from_.size();
    for (std::int64_t to = 0; to < side; ++to) {
      const Word* strip = strips + std::abs(to - from) * stride;
      if (!innermost) {
        row = stamp(axis + 1, strip, shift, row);
        continue;
      }
      for (std::size_t word = 0; word < words; ++word) {
        row[word] |= strip[word] >> shift | strip[word + 1] << 1U << (word_bits - 1 - shift);
      }
      row += words;
    }
    return row;
  }

  std::shared_ptr<const Stencil> stencil_;
  std::size_t row_words_;
  /// Each row starts at a whole word, and the bits past its end may hold anything.
  Bits unsafe_;
  Point from_;
};

class DefinitionMarker {
 public:
  explicit DefinitionMarker(std::shared_ptr<const AttackTable> table) : table_(std::move(table)) {}

  void place(std::size_t /*kind*/, CellSpan cells, const Context& /*context*/) {
    for (const std::int64_t cell : cells) pieces_.push_back(table_->grid().point_at(cell));
  }
  std::int64_t take_safe_count(const Context& context) {
    return count_safe_cells(*table_, std::exchange(pieces_, {}), context);
  }

 private:
  std::shared_ptr<const AttackTable> table_;
  std::vector<Point> pieces_;
};

class ArmyMarker {
 public:
  explicit ArmyMarker(const std::shared_ptr<const ArmyBoard>& board) : board_(*board) {}

  void place(std::size_t kind, CellSpan cells, const Context& /*context*/) {
    for (const std::int64_t cell : cells) pieces_.push_back({kind, cell});
  }
  std::int64_t take_safe_count(const Context& context) {
    board_.place(pieces_, context);
    pieces_.clear();
    return board_.safe_cells();
  }

 private:
  ArmyBoard board_;
  std::vector<PlacedPiece> pieces_;
};

/// The time of placing an army covers that of drawing it.
SamplerPlan plan_army_marker(const Problem& army) {
  const Cost board = ArmyBoard::cost(army);
  const double worker_bytes =
      board.bytes + approximate(box_cell_count(army.board)) + 40 * expected_pieces(army);
  const auto run = [=](const Context& running) {
    return samplers_with<ArmyMarker>(army, ArmyBoard(army, running));
  };
  return {{{}, board, run}, {ArmyBoard::placing_seconds(army), worker_bytes}};
}

AttackTable table_for(const Problem& problem, const Context& context) {
  return {problem.board, problem.moves, problem.model.own_cell(), context};
}

}  // namespace

MarkerPlan plan_mask_marker(const Problem& problem) {
  const Integer box_cells = box_cell_count(problem.board);
  if (box_cells > max_masked_cells) return std::nullopt;
  const double cells = approximate(box_cells);
  const auto words = static_cast<double>(mask_words(to_int64(box_cells)));
  const auto run = [=](const Context& running) -> SamplerFactory {
    Masks masks(table_for(problem, running), running);
    if (!WordDraw::applies(problem) || !problem.board.holes().empty())
      return samplers_with<MaskMarker>(problem, std::move(masks));
    // The markers of a cover time are planned for independent pieces, and so do not come here.
    return [trial = WordTrial{WordDraw(problem), std::move(masks)}](const auto& /*cover*/) {
      return TrialSampler(trial);
    };
  };
  const Cost listing{2 * cells * cells * problem.board.dimension() * seconds_per::word_operation,
                     8 * cells * words};
  return marker_plan(problem, AttackTable::cost(problem.board, problem.moves) + listing,
                     {words * (1 + expected_pieces(problem) / 5) * seconds_per::word_operation, 0}, run);
}

MarkerPlan plan_stencil_marker(const Problem& problem) {
  const double cells = approximate(problem.board.cell_count());
  const double rows = cells / approximate(problem.board.sides().back());
  const double words = rows + cells / word_bits;
  const double stamps = expected_pieces(problem) + 1;
  const auto run = [=](const Context& running) {
    return samplers_with<StencilMarker>(problem, Stencil(table_for(problem, running), running));
  };
  const Cost drawing{2 * cells * seconds_per::word_operation, 24 * words};
  return marker_plan(problem, AttackTable::cost(problem.board, problem.moves) + drawing,
                     {stamps * (40 + 0.6 * words) * seconds_per::word_operation, 8 * words}, run);
}

MarkerPlan plan_definition_marker(const Problem& problem) {
  if (problem.has_several_kinds()) return plan_army_marker(problem);
  const double pieces = expected_pieces(problem);
  const auto run = [=](const Context& running) {
    return samplers_with<DefinitionMarker>(problem, table_for(problem, running));
  };
  return marker_plan(
      problem, AttackTable::cost(problem.board, problem.moves),
      {safe_cells_seconds(problem.board, pieces), pieces * (96 + 8 * problem.board.dimension())}, run);
}

}  // namespace safesquares
