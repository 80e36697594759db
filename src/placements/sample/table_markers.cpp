// The markers that serve any piece, through its table of displacements.
#include <algorithm>

#include "base/integers.hpp"
#include "placements/definition.hpp"
#include "placements/sample/marker.hpp"

namespace safesquares {
namespace {

/// A set of cells as the board's rows along its last axis, each of which starts at a whole word.
class BitRows {
 public:
  explicit BitRows(const Grid& grid)
      : length_(static_cast<std::size_t>(grid.sides().back())),
        words_(words_for(length_)),
        bits_(static_cast<std::size_t>(grid.size()) / length_ * words_) {}

  /// In one row. The bits past its end may hold anything.
  std::size_t words() const { return words_; }
  Word* row(std::int64_t number) { return bits_.data() + static_cast<std::size_t>(number) * words_; }

  /// Empties the set, and says how many it held.
  std::int64_t take_count() {
    const Word on_board = ~Word{0} >> (words_ * word_bits - length_);
    for (std::size_t end = words_; end <= bits_.size(); end += words_) bits_[end - 1] &= on_board;
    return take_bit_count(bits_);
  }

 private:
  std::size_t length_;
  std::size_t words_;
  Bits bits_;
};

/// The board is cut into rows along its last axis. For each absolute displacement between two rows, the
/// stencil has a strip of 2n - 1 bits: what a piece at the strip's middle attacks on the other row.
class Stencil {
 public:
  Stencil(const AttackTable& table, const Context& context)
      : grid_(table.grid()),
        length_(static_cast<std::size_t>(grid_.sides().back())),
        strip_words_(2 * words_for(length_) + 1),
        strips_(rows() * strip_words_) {
    for (std::size_t row = 0; row < rows(); ++row) {
      context.throw_if_stopped();
      for (std::size_t offset = 0; offset < length_; ++offset) {
        if (!table.reaches(static_cast<std::int64_t>(row * length_ + offset))) continue;
        set_bit(&strips_[row * strip_words_], length_ - 1 - offset);
        set_bit(&strips_[row * strip_words_], length_ - 1 + offset);
      }
    }
  }

  const Grid& grid() const { return grid_; }
  std::size_t length() const { return length_; }
  std::size_t rows() const { return static_cast<std::size_t>(grid_.size()) / length_; }
  std::size_t strip_words() const { return strip_words_; }
  const Word* strips() const { return strips_.data(); }

 private:
  Grid grid_;
  std::size_t length_;
  std::size_t strip_words_;
  Bits strips_;
};

class StencilMarker {
 public:
  explicit StencilMarker(std::shared_ptr<const Stencil> stencil)
      : stencil_(std::move(stencil)), unsafe_(stencil_->grid()) {}

  void place(CellSpan cells, const Context& context) {
    for (const std::int64_t cell : cells) {
      context.throw_if_stopped();
      from_ = stencil_->grid().point_at(cell);
      const std::size_t first_bit = stencil_->length() - 1 - static_cast<std::size_t>(from_.back());
      stamp(0, stencil_->strips() + first_bit / word_bits, first_bit % word_bits, unsafe_.row(0));
    }
  }

  std::int64_t take_safe_count(const Context& /*context*/) {
    return stencil_->grid().size() - unsafe_.take_count();
  }

 private:
  /// Covers the rows from `row` on that share their coordinates before `axis`; returns the next row.
  Word* stamp(std::size_t axis, const Word* strips, std::size_t shift, Word* row) const {
    const Grid& grid = stencil_->grid();
    const std::size_t words = unsafe_.words();
    const std::int64_t from = from_[axis];
    const std::int64_t side = grid.sides()[axis];
    const auto stride =
        grid.strides()[axis] / grid.sides().back() * static_cast<std::int64_t>(stencil_->strip_words());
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
  BitRows unsafe_;
  Point from_;
};

class DefinitionMarker {
 public:
  explicit DefinitionMarker(std::shared_ptr<const AttackTable> table) : table_(std::move(table)) {}

  void place(CellSpan cells, const Context& /*context*/) {
    for (const std::int64_t cell : cells) pieces_.push_back(table_->grid().point_at(cell));
  }
  std::int64_t take_safe_count(const Context& context) {
    return count_safe_cells(*table_, std::exchange(pieces_, {}), context);
  }

 private:
  std::shared_ptr<const AttackTable> table_;
  std::vector<Point> pieces_;
};

AttackTable table_for(const SampledProblem& problem, const Context& context) {
  return {problem.board, problem.moves, problem.model.own_cell(), context};
}

}  // namespace

MarkerPlan plan_stencil_marker(const SampledProblem& problem) {
  const double cells = approximate(problem.board.cell_count());
  const double rows = cells / approximate(problem.board.sides().back());
  const double words = rows + cells / word_bits;
  const double stamps = std::min(approximate(problem.p), 1e50) + 1;
  const auto run = [=](const Context& running) {
    return samplers_with<StencilMarker>(problem, Stencil(table_for(problem, running), running));
  };
  return SamplerPlan{
      {"stencil", AttackTable::cost(problem.board, problem.moves) + Cost{2e-9 * cells, 24 * words}, run},
      {stamps * (4e-8 + 6e-10 * words), 8 * words}};
}

MarkerPlan plan_definition_marker(const SampledProblem& problem) {
  const double pieces = std::min(approximate(problem.p), 1e50);
  const auto run = [=](const Context& running) {
    return samplers_with<DefinitionMarker>(problem, table_for(problem, running));
  };
  return SamplerPlan{
      {"definition", AttackTable::cost(problem.board, problem.moves), run},
      {safe_cells_seconds(problem.board, pieces), pieces * (96 + 8 * problem.board.dimension())}};
}

}  // namespace safesquares
