#include "puzzles/tours/half_table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "placements/frontier/memory_budget.hpp"

namespace safesquares {

HalfTable::HalfTable(const Neighbours& graph, int vertices, int width, const Context& context)
    : bins_(static_cast<std::size_t>(to_int64(power(3, static_cast<std::uint64_t>(width)))) / bin_width + 1) {
  MemoryBudget budget(context);
  const CycleSweep sweep(graph, vertices, context);
  sweep.visit_frontier(width, context, [&](std::span<const int> codes, const Integer& count) {
    std::uint32_t degrees = 0;
    std::uint32_t unit = 1;
    Nibbles pairing;
    EndOrder ends;
    for (unsigned place = 0; place < codes.size(); ++place, unit *= 3) {
      if (codes[place] == CycleSweep::full) degrees += 2 * unit;
      if (codes[place] < CycleSweep::first_end) continue;
      degrees += unit;
      pairing.replace(place, 0, static_cast<unsigned>(codes[place] - CycleSweep::first_end));
      ends.add(place);
    }
    std::vector<PairedPaths>& states = bins_[degrees / bin_width].states;
    if (states.size() == states.capacity()) {
      const std::size_t more = states.size() / 2 + 16;
      budget.charge(more * sizeof(PairedPaths) + (states.empty() ? bin_width * sizeof(std::uint32_t) : 0));
      states.reserve(states.size() + more);
    }
    states.push_back({degrees, ends.rank(pairing), mpz_get_ui(raw(count))});
    total_ += count;
    most_paths_ = std::max(most_paths_, ends.size() / 2);
  });
  parallel_for(context, bins_.size(), [&](std::size_t bin) { bins_[bin].sort(); });
}

// With 16 vertices in the middle, a bin has at most 2e7 different states, so `starts` fits in 32 bits.
void HalfTable::Bin::sort() {
  if (states.empty()) return;
  starts.resize(bin_width + 1);
  for (const PairedPaths& state : states) ++starts[state.degrees % bin_width];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<PairedPaths> sorted(states.size());
  for (const PairedPaths& state : states) sorted[--starts[state.degrees % bin_width]] = state;
  states = std::move(sorted);
  for (std::uint32_t group = 0; group < bin_width; ++group)
    std::ranges::sort(states.begin() + starts[group], states.begin() + starts[group + 1], {},
                      &PairedPaths::rank);
}

}  // namespace safesquares
