// Draws the cells of a placement. Every marker takes them from here, so a seed means the same to all.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "placements/random.hpp"
#include "placements/sample/cell_set.hpp"
#include "placements/sample/sampled_problem.hpp"
#include "placements/sample/word_draw.hpp"

namespace safesquares {

/// Numbered as in the board's `Grid`.
using CellSpan = std::span<const std::int64_t>;

class RandomCells {
 public:
  /// The cells come in portions of this many, so that p may be larger than memory.
  static constexpr std::int64_t portion = 1024;

  explicit RandomCells(const SampledProblem& problem)
      : cells_(to_int64(problem.board.cell_count())),
        pieces_(to_int64(problem.p)),
        coins_(problem.coins),
        distinct_(!problem.independent()),
        remembers_(remembers(problem)),
        per_word_(std::max(1, 56 / static_cast<int>(std::bit_width(static_cast<Word>(cells_ - 1) | 1U)))),
        occupied_(remembers_ ? cells_ : 1, static_cast<double>(std::min(pieces_, cells_))),
        drawn_(static_cast<std::size_t>(portion)) {
    if (WordDraw::applies(problem)) small_.emplace(problem);
  }

  /// Of one trial.
  static Cost cost(const SampledProblem& problem) {
    const double pieces = std::min(approximate(problem.p), 1e50);
    const double cells = approximate(problem.board.cell_count());
    const Cost draws{5e-9 + 1.5e-9 * pieces + (problem.coins ? CoinTosses::seconds(cells) : 0), 8 * portion};
    if (!remembers(problem) || cells <= word_bits) return draws;
    return draws + CellSet::cost(cells, std::min(pieces, cells));
  }

  /// Returns the trial's number of pieces. Given the number of heads, all sets of cells are equally likely.
  [[gnu::always_inline]] std::int64_t start_trial(RandomStream& random, const Context& context) {
    if (coins_) pieces_ = coins_->heads(random, context);
    return pieces_;
  }

  /// The next portion, when `left` pieces of the trial are still to come. Where a piece's own cell is
  /// ignored, no cell comes twice in a trial.
  [[gnu::always_inline]] CellSpan next(RandomStream& random, std::int64_t left) {
    const std::span<std::int64_t> drawn(drawn_.data(), static_cast<std::size_t>(std::min(left, portion)));
    if (small_) {
      small_->each_cell(
          random, [out = drawn.begin()](Word cell) mutable { *out++ = static_cast<std::int64_t>(cell); });
      return drawn;
    }
    const std::int64_t first_bound = distinct_ ? cells_ - left + 1 : cells_;
    draw_below(random, static_cast<Word>(first_bound), distinct_ ? 1 : 0, drawn);
    if (!remembers_) return drawn;
    if (left == pieces_) occupied_.clear();
    return distinct_ ? replace_repeats(drawn, first_bound - 1) : drop_repeats(drawn);
  }

 private:
  static bool remembers(const SampledProblem& problem) {
    return !problem.independent() || !attacks_own_cell(problem.model.own_cell());
  }

  /// Exactly uniform numbers below bound, bound + growth, and so on. One word gives several, as the digits of
  /// a number below the product of their bounds; Lemire's rejection makes that number uniform.
  [[gnu::always_inline]] void draw_below(RandomStream& random, Word bound, Word growth,
                                         std::span<std::int64_t> out) const {
    const auto per_word = static_cast<std::size_t>(per_word_);
    for (std::size_t done = 0; done < out.size();) {
      const std::size_t end = std::min(done + per_word, out.size());
      Word rest = random.next();
      Word product = 1;
      Word next_bound = bound;
      for (std::size_t at = done; at < end; ++at, next_bound += growth) {
        const __uint128_t wide = static_cast<__uint128_t>(rest) * next_bound;
        out[at] = static_cast<std::int64_t>(wide >> 64U);
        rest = static_cast<Word>(wide);
        product *= next_bound;
      }
      if (rest < product && rest < -product % product) [[unlikely]]
        continue;
      done = end;
      bound = next_bound;
    }
  }

  /// Floyd's algorithm: a repeat becomes the last cell that its draw allowed, which no earlier draw did.
  [[gnu::always_inline]] CellSpan replace_repeats(std::span<std::int64_t> drawn, std::int64_t first_last) {
    occupied_.insert_each(drawn, [&](std::size_t index) {
      drawn[index] = first_last + static_cast<std::int64_t>(index);
      occupied_.insert(drawn[index]);
    });
    return drawn;
  }

  CellSpan drop_repeats(std::span<std::int64_t> drawn) {
    std::size_t kept = 0;
    for (const std::int64_t cell : drawn) {
      if (occupied_.insert(cell)) drawn[kept++] = cell;
    }
    return drawn.first(kept);
  }

  std::int64_t cells_;
  std::int64_t pieces_;
  std::optional<CoinTosses> coins_;
  bool distinct_;
  bool remembers_;
  /// So few that their bounds' product is below 2^56, and a rejection is rare; or one.
  int per_word_;
  std::optional<WordDraw> small_;
  CellSet occupied_;
  std::vector<std::int64_t> drawn_;
};

}  // namespace safesquares
