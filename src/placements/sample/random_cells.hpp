// Draws the cells of a placement. Every marker takes them from here, so a seed means the same to all.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "board/problem.hpp"
#include "placements/cell_set.hpp"
#include "placements/random.hpp"

namespace safesquares {

/// The cells are numbered as in the board's `Grid`.
using CellSpan = std::span<const std::int64_t>;

/// For estimates: the pieces of one kind, or of all, in a trial. With a coin, this is their mean.
double expected_pieces(const Problem& problem, std::size_t kind);
double expected_pieces(const Problem& problem);

/// Draws exactly how many of many coins show heads.
class CoinTosses {
 public:
  /// Throws `TooLargeError` unless the chance has a denominator below 2^64.
  static void check(const Rational& chance);
  CoinTosses(std::int64_t coins, const Rational& chance);

  std::int64_t heads(RandomStream& random, const Context& context) const;

 private:
  std::int64_t coins_;
  std::uint64_t numerator_ = 0;
  std::uint64_t denominator_ = 1;
};

/// Draws distinct cells of a board that fits one word, as `RandomCells` would, but with the products of the
/// bounds found beforehand. On a chessboard a whole placement takes one random number.
class WordDraw {
 public:
  static bool applies(const Problem& problem) {
    return !problem.independent() && !problem.coin && !problem.has_several_kinds() &&
           problem.board.cell_count() <= word_bits;
  }

  explicit WordDraw(const Problem& problem)
      : first_bound_(static_cast<Word>(problem.board.cell_count() - problem.p) + 1) {
    for (Word bound = first_bound_; bound <= problem.board.cell_count(); ++bound) {
      if (groups_.empty() || groups_.back().product >> 50U != 0) groups_.emplace_back();
      Group& group = groups_.back();
      group.product *= bound;
      group.least = -group.product % group.product;
      group.last_bound = bound;
    }
  }

  template <typename Visit>
  [[gnu::always_inline]] void each_cell(RandomStream& random, Visit visit) const {
    Word occupied = 0;
    Word last = first_bound_ - 1;
    for (const Group& group : groups_) {
      Word rest = random.next();
      while (rest * group.product < group.least) rest = random.next();
      for (const Word end = group.last_bound; last < end; ++last) {
        const __uint128_t wide = static_cast<__uint128_t>(rest) * (last + 1);
        rest = static_cast<Word>(wide);
        const auto drawn = static_cast<Word>(wide >> 64U);
        const Word cell = (occupied >> drawn & 1U) != 0 ? last : drawn;
        occupied |= Word{1} << cell;
        visit(cell);
      }
    }
  }

 private:
  /// The draws that share a random word.
  struct Group {
    Word product = 1;
    /// A word that leaves less than this after them is rejected.
    Word least = 0;
    Word last_bound = 0;
  };

  Word first_bound_;
  std::vector<Group> groups_;
};

class RandomCells {
 public:
  /// The cells come in portions of this many, so that p may be larger than memory.
  static constexpr std::int64_t portion = 1024;

  explicit RandomCells(const Problem& problem);
  /// The time of drawing one trial, and the memory of one worker.
  static Cost cost(const Problem& problem);

  /// Draws a placement, and hands it to `marker.place(kind, cells, context)` in portions. If a single kind
  /// does not attack its own cell, no cell comes twice.
  template <typename Marker>
  [[gnu::always_inline]] void place_trial(RandomStream& random, Marker& marker, const Context& context) {
    // Given the number of heads, all sets of cells are equally likely.
    if (coins_) counts_.front() = coins_->heads(random, context);
    if (remembers_) occupied_.clear();
    for (std::size_t kind = 0; kind < counts_.size(); ++kind) {
      for (std::int64_t left = counts_[kind]; left > 0; left -= portion) {
        if (left > portion) context.throw_if_stopped();
        const std::span<std::int64_t> cells = next_portion(random, left);
        if (!runs_.empty()) skip_holes(cells);
        marker.place(kind, cells, context);
      }
    }
  }

 private:
  /// Draws cells by their rank among those that are not removed, when `left` pieces of a kind are still to
  /// come.
  [[gnu::always_inline]] std::span<std::int64_t> next_portion(RandomStream& random, std::int64_t left) {
    const std::span<std::int64_t> drawn(drawn_.data(), static_cast<std::size_t>(std::min(left, portion)));
    if (small_) {
      small_->each_cell(
          random, [out = drawn.begin()](Word cell) mutable { *out++ = static_cast<std::int64_t>(cell); });
      return drawn;
    }
    if (counts_.size() > 1) return draw_in_order(random, drawn);
    const std::int64_t first_bound = distinct_ ? cells_ - left + 1 : cells_;
    draw_below(random, static_cast<Word>(first_bound), distinct_ ? 1 : 0, drawn);
    if (!remembers_) return drawn;
    return distinct_ ? replace_repeats(drawn, first_bound - 1) : drop_repeats(drawn);
  }

  /// An army needs its cells in random order, which Floyd's algorithm does not give. So a repeat is drawn
  /// again.
  std::span<std::int64_t> draw_in_order(RandomStream& random, std::span<std::int64_t> drawn) {
    for (std::int64_t& cell : drawn) {
      do {
        cell = static_cast<std::int64_t>(random.below(static_cast<Word>(cells_)));
      } while (distinct_ && !occupied_.insert(cell));
    }
    return drawn;
  }

  /// Turns ranks into numbers in the grid.
  void skip_holes(std::span<std::int64_t> cells) const {
    for (std::int64_t& cell : cells) {
      const Run* run = &runs_[first_runs_[static_cast<std::size_t>(cell >> bucket_bits_)]];
      while (cell >= run->end) ++run;
      cell += run->holes_before;
    }
  }

  /// Draws exactly uniform numbers below bound, bound + growth, and so on. One word gives several, as the
  /// digits of a number below the product of their bounds; Lemire's rejection makes that number uniform.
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
  [[gnu::always_inline]] std::span<std::int64_t> replace_repeats(std::span<std::int64_t> drawn,
                                                                 std::int64_t first_last) {
    occupied_.insert_each(drawn, [&](std::size_t index) {
      drawn[index] = first_last + static_cast<std::int64_t>(index);
      occupied_.insert(drawn[index]);
    });
    return drawn;
  }

  std::span<std::int64_t> drop_repeats(std::span<std::int64_t> drawn) {
    std::size_t kept = 0;
    for (const std::int64_t cell : drawn) {
      if (occupied_.insert(cell)) drawn[kept++] = cell;
    }
    return drawn.first(kept);
  }

  std::int64_t cells_;
  /// Consecutive cells that are not removed. Their ranks are below `end`.
  struct Run {
    std::int64_t end;
    std::int64_t holes_before;
  };
  /// There are none without holes.
  std::vector<Run> runs_;
  /// The first run that each bucket of ranks meets. Most meet only one, which spares a search.
  std::vector<std::size_t> first_runs_;
  int bucket_bits_ = 0;
  std::vector<std::int64_t> counts_;
  std::optional<CoinTosses> coins_;
  bool distinct_;
  bool remembers_;
  /// The draws from one random word are so few that their bounds' product is below 2^56, and a rejection is
  /// rare. There is at least one.
  int per_word_;
  std::optional<WordDraw> small_;
  CellSet occupied_;
  std::vector<std::int64_t> drawn_;
};

}  // namespace safesquares
