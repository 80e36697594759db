// The markers that serve any piece, through its table of displacements.
#include <algorithm>

#include "numbers/integers.hpp"
#include "placements/bit_lines.hpp"
#include "placements/definition.hpp"
#include "placements/marker.hpp"

namespace safesquares {
namespace {

/// The board is cut into lines along its last axis. For each absolute displacement between two lines, the
/// stencil has a strip of 2n - 1 bits: what a piece at the strip's middle attacks on the other line.
class Stencil {
 public:
  Stencil(const AttackTable& table, const Context& context)
      : grid_(table.grid()),
        length_(static_cast<std::size_t>(grid_.sides().back())),
        strip_words_(2 * words_for(length_) + 1),
        strips_(lines() * strip_words_) {
    for (std::size_t line = 0; line < lines(); ++line) {
      context.throw_if_stopped();
      for (std::size_t offset = 0; offset < length_; ++offset) {
        if (!table.reaches(static_cast<std::int64_t>(line * length_ + offset))) continue;
        set_bit(&strips_[line * strip_words_], length_ - 1 - offset);
        set_bit(&strips_[line * strip_words_], length_ - 1 + offset);
      }
    }
  }

  const Grid& grid() const { return grid_; }
  std::size_t length() const { return length_; }
  std::size_t lines() const { return static_cast<std::size_t>(grid_.size()) / length_; }
  std::size_t strip_words() const { return strip_words_; }
  const Word* strips() const { return strips_.data(); }

 private:
  Grid grid_;
  std::size_t length_;
  std::size_t strip_words_;
  Bits strips_;
};

class StencilMarker final : public Marker {
 public:
  explicit StencilMarker(std::shared_ptr<const Stencil> stencil)
      : stencil_(std::move(stencil)), unsafe_(stencil_->grid()) {}

  void place(std::int64_t cell, const Context& context) override {
    context.throw_if_stopped();
    from_ = stencil_->grid().point_at(cell);
    const std::size_t first_bit = stencil_->length() - 1 - static_cast<std::size_t>(from_.back());
    stamp(0, stencil_->strips() + first_bit / word_bits, first_bit % word_bits, unsafe_.line(0));
  }

  std::int64_t take_safe_count(const Context& /*context*/) override {
    return stencil_->grid().size() - unsafe_.take_count();
  }

 private:
  /// Covers the lines from `line` on that share their coordinates before `axis`; returns the next line.
  Word* stamp(std::size_t axis, const Word* strips, std::size_t shift, Word* line) const {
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
        line = stamp(axis + 1, strip, shift, line);
        continue;
      }
      for (std::size_t word = 0; word < words; ++word) {
        line[word] |= strip[word] >> shift | strip[word + 1] << 1U << (word_bits - 1 - shift);
      }
      line += words;
    }
    return line;
  }

  std::shared_ptr<const Stencil> stencil_;
  BitLines unsafe_;
  Point from_;
};

class DefinitionMarker final : public Marker {
 public:
  explicit DefinitionMarker(std::shared_ptr<const AttackTable> table) : table_(std::move(table)) {}

  void place(std::int64_t cell, const Context& /*context*/) override {
    pieces_.push_back(table_->grid().point_at(cell));
  }
  std::int64_t take_safe_count(const Context& context) override {
    return count_safe_cells(*table_, std::exchange(pieces_, {}), context);
  }

 private:
  std::shared_ptr<const AttackTable> table_;
  std::vector<Point> pieces_;
};

AttackTable table_for(const PlacementProblem& problem, const Context& context) {
  return {problem.board, problem.moves, problem.model.own_cell(), context};
}

}  // namespace

MarkerPlan plan_stencil_marker(const PlacementProblem& problem) {
  const double cells = approximate(problem.board.cell_count());
  const double lines = cells / approximate(problem.board.sides().back());
  const double words = lines + cells / word_bits;
  const double stamps = std::min(approximate(problem.p), 1e50) + 1;
  const auto run = [=](const Context& running) -> MarkerFactory {
    return [stencil = std::make_shared<const Stencil>(table_for(problem, running), running)] {
      return std::make_unique<StencilMarker>(stencil);
    };
  };
  return {{"stencil", AttackTable::cost(problem.board, problem.moves) + Cost{2e-9 * cells, 24 * words}, run},
          {stamps * (4e-8 + 6e-10 * words), 8 * words}};
}

MarkerPlan plan_definition_marker(const PlacementProblem& problem) {
  const double pieces = std::min(approximate(problem.p), 1e50);
  const auto run = [=](const Context& running) -> MarkerFactory {
    return [table = std::make_shared<const AttackTable>(table_for(problem, running))] {
      return std::make_unique<DefinitionMarker>(table);
    };
  };
  return {{"definition", AttackTable::cost(problem.board, problem.moves), run},
          {safe_cells_seconds(problem.board, pieces), pieces * (96 + 8 * problem.board.dimension())}};
}

}  // namespace safesquares
