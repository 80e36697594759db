// Trying each pairing of one side against each of the other would cost the square of their number. Instead
// the first path of the other side is joined to all pairings of the one at once, which leaves the same
// problem with one path less. For m paths that takes about m^2 additions for each pairing.
#include "puzzles/pairings.hpp"

#include <algorithm>

#include "base/integers.hpp"

namespace safesquares {
namespace {

EndOrder ends_without(unsigned ends, unsigned partner_of_first) {
  EndOrder order;
  for (unsigned end = 1; end < ends; ++end) {
    if (end != partner_of_first) order.add(end);
  }
  return order;
}

}  // namespace

Pairings::Pairings(unsigned paths, const Context& context) {
  pairings_[0].emplace_back();
  for (unsigned now = 1; now <= paths; ++now) {
    const std::vector<Nibbles>& fewer = pairings_.at(now - 1);
    std::vector<Nibbles>& all = pairings_.at(now);
    for (unsigned partner = 1; partner < 2 * now; ++partner) {
      const EndOrder rest = ends_without(2 * now, partner);
      for (const Nibbles of_rest : fewer) {
        Nibbles& pairing = all.emplace_back(partner);
        for (unsigned end = 0; end < rest.size(); ++end) pairing.replace(rest[end], 0, rest[of_rest[end]]);
      }
    }
    joined_.at(now).reserve((2 * now - 1) * all.size());
    for (unsigned partner = 1; partner < 2 * now; ++partner) {
      const EndOrder rest = ends_without(2 * now, partner);
      context.throw_if_stopped();
      for (Nibbles pairing : all)
        joined_.at(now).push_back(pairing.join(0, partner) ? rest.rank(pairing) : 0);
    }
  }
}

Pairings::Counts Pairings::make_counts() const {
  Counts counts;
  for (unsigned paths = 0; paths <= max_paths; ++paths) counts.at(paths).resize(of(paths).size());
  return counts;
}

__uint128_t Pairings::cycles_from(unsigned paths, Counts& counts, std::span<const PairedPaths> others) const {
  const std::uint64_t* held = counts[paths].data();
  __uint128_t cycles = 0;
  if (paths == 1) {
    for (const PairedPaths& other : others) cycles += __uint128_t{held[0]} * other.count;
    return cycles;
  }
  const auto all = static_cast<std::uint32_t>(pairings_[paths].size());
  const auto fewer = static_cast<std::uint32_t>(pairings_[paths - 1].size());
  std::uint64_t* sums = counts[paths - 1].data();
  while (!others.empty()) {
    const std::uint32_t digit = others.front().rank % all / fewer;
    const std::uint32_t end = (others.front().rank / fewer + 1) * fewer;
    std::size_t alike = 1;
    while (alike < others.size() && others[alike].rank < end) ++alike;
    std::fill_n(sums, fewer, 0);
    const std::uint32_t* joined = &joined_[paths][std::size_t{digit} * all];
    // The pairings with the same leading digit would close a cycle too early.
    for (std::uint32_t rank = 0; rank < digit * fewer; ++rank) sums[joined[rank]] += held[rank];
    for (std::uint32_t rank = (digit + 1) * fewer; rank < all; ++rank) sums[joined[rank]] += held[rank];
    cycles += cycles_from(paths - 1, counts, others.first(alike));
    others = others.subspan(alike);
  }
  return cycles;
}

Integer Pairings::count_cycles(unsigned paths, Counts& counts, std::span<const PairedPaths> others) const {
  return from_128_bits(cycles_from(paths, counts, others));
}

}  // namespace safesquares
