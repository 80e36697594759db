// On a small board each cell has a mask of all that it attacks, and a trial unites those of its pieces.
#include <algorithm>
#include <array>
#include <cstring>

#include "board/attack_table.hpp"
#include "placements/sample/marker.hpp"

namespace safesquares {
namespace {

/// Beyond this the masks outgrow the caches.
constexpr int most_masked_cells = 4096;

std::size_t mask_words(std::size_t cells) { return round_up(words_for(cells), vector_words); }

struct Masks {
  Masks(const AttackTable& table, const Context& context)
      : cells(static_cast<std::size_t>(table.grid().size())), words(mask_words(cells)), bits(cells * words) {
    for (std::size_t cell = 0; cell < cells; ++cell) {
      context.throw_if_stopped();
      for (const std::int64_t attacked : table.attacked_from(static_cast<std::int64_t>(cell)))
        set_bit(&bits[cell * words], static_cast<std::size_t>(attacked));
    }
  }

  std::size_t cells;
  std::size_t words;
  Bits bits;
};

/// The whole trial in registers, for distinct cells of a board that fits one word.
struct WordTrial {
  [[gnu::always_inline]] std::int64_t safe_cells(RandomStream random, const Context& /*context*/) const {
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

  [[gnu::always_inline]] void place(CellSpan cells, const Context& /*context*/) {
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
  std::array<Word, most_masked_cells / word_bits> unsafe_{};
};

}  // namespace

MarkerPlan plan_mask_marker(const SampledProblem& problem) {
  if (problem.board.cell_count() > most_masked_cells) return std::nullopt;
  const double cells = approximate(problem.board.cell_count());
  const auto words = static_cast<double>(mask_words(static_cast<std::size_t>(cells)));
  const auto run = [=](const Context& running) -> SamplerFactory {
    Masks masks(AttackTable(problem.board, problem.moves, problem.model.own_cell(), running), running);
    if (!WordDraw::applies(problem)) return samplers_with<MaskMarker>(problem, std::move(masks));
    return [trial = WordTrial{WordDraw(problem), std::move(masks)}] {
      return std::make_unique<TrialSampler<WordTrial>>(trial);
    };
  };
  const Cost listing{cells * cells * 2e-9 * problem.board.dimension(), 8 * cells * words};
  return SamplerPlan{{"masks", AttackTable::cost(problem.board, problem.moves) + listing, run},
                     {words * (1e-9 + 2e-10 * std::min(approximate(problem.p), 1e50)), 0}};
}

}  // namespace safesquares
