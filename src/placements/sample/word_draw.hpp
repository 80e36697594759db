// Draws distinct cells of a board that fits one word. On a chessboard a whole placement takes one random
// number.
#pragma once

#include <vector>

#include "placements/bits.hpp"
#include "placements/random.hpp"
#include "placements/sample/sampled_problem.hpp"

namespace safesquares {

/// The algorithm of `RandomCells`, with the products of its bounds found beforehand.
class WordDraw {
 public:
  static bool applies(const SampledProblem& problem) {
    return !problem.independent() && !problem.coins && problem.board.cell_count() <= word_bits;
  }

  explicit WordDraw(const SampledProblem& problem)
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

}  // namespace safesquares
