// The twin of every other method: list each cell's attackers, and count the union for each pair.
// Takes N^3 / 64 steps.
#include <bit>

#include "base/integers.hpp"
#include "board/attack_table.hpp"
#include "census/pairs/methods.hpp"

namespace safesquares::pairs {
namespace {

Histogram count_every_union(const Job& job, const Context& context) {
  const AttackTable table(job.board, job.moves, job.own_cell, context);
  const auto cells = static_cast<std::size_t>(table.grid().size());
  const std::size_t words = (cells + 63) / 64;

  std::vector<std::vector<std::uint64_t>> attackers;
  for (std::int64_t cell = 0; cell < table.grid().size(); ++cell) {
    context.throw_if_stopped();
    auto& bits = attackers.emplace_back(words);
    for (const std::int64_t other : table.attacked_from(cell)) bits[other / 64] |= 1ULL << (other % 64);
  }

  std::vector<std::uint64_t> weights(cells + 1);
  for (const auto& first : attackers) {
    context.throw_if_stopped();
    for (const auto& second : attackers) {
      std::size_t size = 0;
      for (std::size_t word = 0; word < words; ++word) size += std::popcount(first[word] | second[word]);
      ++weights[size];
    }
  }
  return Histogram::from_dense(0, weights);
}

}  // namespace

std::optional<Method> by_definition(const Job& job) {
  const double cells = approximate(job.board.cell_count());
  const Cost cost{cells * cells * (10e-9 + cells / 64 * 3e-9), cells * (cells / 8 + 64)};
  return Method{{"definition", AttackTable::cost(job.board, job.moves) + cost,
                 [job](const Context& context) { return count_every_union(job, context); }},
                std::nullopt};
}

}  // namespace safesquares::pairs
