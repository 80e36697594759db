#include "placements/sample/random_cells.hpp"

#include <bit>
#include <limits>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Counts the ones among so many random bits.
std::int64_t random_ones(std::int64_t bits, RandomStream& random, const Context& context) {
  constexpr std::int64_t words_between_polls = 1 << 20;
  std::int64_t ones = std::popcount(random.next() & ((std::uint64_t{1} << bits % 64) - 1));
  for (std::int64_t words = bits / 64; words > 0; --words) {
    if (words % words_between_polls == 0) context.throw_if_stopped();
    ones += std::popcount(random.next());
  }
  return ones;
}

/// Whether a trial must know which cells it has drawn: to keep them distinct, or to drop a single kind's
/// repeats.
bool remembers_cells(const Problem& problem) {
  return !problem.independent() ||
         (!problem.has_several_kinds() && !attacks_own_cell(problem.model.own_cell()));
}

}  // namespace

double expected_pieces(const Problem& problem, std::size_t kind) {
  const Integer count =
      problem.coin ? ceil_of(*problem.coin * problem.board.cell_count()) : problem.kinds[kind].count;
  return std::min(approximate(count), 1e50);
}

double expected_pieces(const Problem& problem) {
  return problem.has_several_kinds() ? approximate(problem.p) : expected_pieces(problem, 0);
}

void CoinTosses::check(const Rational& chance) {
  if (denominator(chance) > std::numeric_limits<std::uint64_t>::max())
    throw TooLargeError("a simulated coin's chance must have a denominator below 2^64");
}

CoinTosses::CoinTosses(std::int64_t coins, const Rational& chance) : coins_(coins) {
  check(chance);
  numerator_ = static_cast<std::uint64_t>(numerator(chance));
  denominator_ = static_cast<std::uint64_t>(denominator(chance));
}

/// A coin shows heads when its own uniform number is below the chance. The two are compared one binary digit
/// at a time, and each digit decides about half of the coins that are left.
std::int64_t CoinTosses::heads(RandomStream& random, const Context& context) const {
  std::int64_t heads = 0;
  __uint128_t remainder = numerator_;
  for (std::int64_t undecided = coins_; undecided > 0 && remainder != 0;) {
    const std::int64_t differing = random_ones(undecided, random, context);
    undecided -= differing;
    remainder *= 2;
    if (remainder >= denominator_) {
      remainder -= denominator_;
      heads += differing;
    }
  }
  return heads;
}

RandomCells::RandomCells(const Problem& problem)
    : cells_(to_int64(problem.board.cell_count())),
      counts_(problem.counts()),
      distinct_(!problem.independent()),
      remembers_(remembers_cells(problem) && !WordDraw::applies(problem)),
      per_word_(std::max(1, 56 / static_cast<int>(std::bit_width(static_cast<Word>(cells_ - 1) | 1U)))),
      occupied_(remembers_ ? cells_ : 1, std::min(expected_pieces(problem), static_cast<double>(cells_))),
      drawn_(static_cast<std::size_t>(portion)) {
  if (problem.coin) coins_.emplace(cells_, *problem.coin);
  if (WordDraw::applies(problem)) small_.emplace(problem);
  const Grid grid(problem.board);
  if (grid.holes().empty()) return;
  std::int64_t holes = 0;
  for (const std::int64_t hole : grid.holes()) {
    if (runs_.empty() || runs_.back().end < hole - holes) runs_.push_back({hole - holes, holes});
    ++holes;
  }
  runs_.push_back({cells_, holes});
  bucket_bits_ = static_cast<int>(std::bit_width(static_cast<Word>(cells_) / (16 * runs_.size())));
  std::size_t run = 0;
  for (std::int64_t rank = 0; rank < cells_; rank += std::int64_t{1} << bucket_bits_) {
    while (rank >= runs_[run].end) ++run;
    first_runs_.push_back(run);
  }
}

Cost RandomCells::cost(const Problem& problem) {
  const double pieces = expected_pieces(problem);
  const double cells = approximate(problem.board.cell_count());
  const double tosses = problem.coin ? 30 + cells / 10 : 0;
  const Cost draws{
      (5 + 1.5 * pieces + tosses) * seconds_per::word_operation,
      8 * portion + std::min(8 * cells, 150 * static_cast<double>(problem.board.holes().size()))};
  if (!remembers_cells(problem) || cells <= word_bits) return draws;
  return draws + CellSet::cost(cells, std::min(pieces, cells));
}

}  // namespace safesquares
