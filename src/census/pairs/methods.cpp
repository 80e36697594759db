#include "census/pairs/methods.hpp"

#include "base/integers.hpp"

namespace safesquares::pairs {

double count_displacements(const Board& board) {
  double count = 1;
  for (const Integer& side : board.sides()) count *= 2 * approximate(side) - 1;
  return count;
}

bool fits_machine_words(const Board& board) { return bit_length(box_cell_count(board)) <= 30; }

std::vector<std::uint64_t> pairs_without_sharing(std::span<const std::uint64_t> census,
                                                 const Context& context) {
  std::vector<std::uint64_t> weights(2 * census.size() - 1);
  for (std::size_t first = 0; first < census.size(); ++first) {
    if (census[first] == 0) continue;
    context.throw_if_stopped();
    for (std::size_t second = 0; second < census.size(); ++second)
      weights[first + second] += census[first] * census[second];
  }
  return weights;
}

std::size_t count_tasks(std::size_t items, double seconds) {
  // A shorter job is over before a thread has started, and a shorter task is not worth handing out.
  constexpr double seconds_worth_a_thread = 2e-3;
  constexpr double task_seconds = 1e-4;
  if (seconds < seconds_worth_a_thread || items == 0) return 1;
  return static_cast<std::size_t>(std::min(seconds / task_seconds, static_cast<double>(items)));
}

}  // namespace safesquares::pairs
