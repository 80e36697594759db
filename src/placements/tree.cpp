#include "placements/tree.hpp"

#include <numeric>

namespace safesquares {

Probe::Probe(std::size_t number) : random_(number), leaning_(number % leanings) { chances_.fill(1); }

std::size_t Probe::choose(std::size_t branches) {
  // Under leaning l, a branch from i on is taken with chance (1 - i / branches)^(2^l).
  const auto count = static_cast<double>(branches);
  double share_after = random_.unit();
  for (std::size_t root = 0; root < leaning_; ++root) share_after = std::sqrt(share_after);
  const std::size_t branch = std::min(branches - 1, static_cast<std::size_t>((1 - share_after) * count));
  double from_here = 1 - static_cast<double>(branch) / count;
  double from_next = 1 - static_cast<double>(branch + 1) / count;
  for (double& chance : chances_) {
    chance *= from_here - from_next;
    from_here *= from_here;
    from_next *= from_next;
  }
  return branch;
}

double Probe::weight() const {
  return leanings / std::max(1e-200, std::accumulate(chances_.begin(), chances_.end(), 0.0));
}

}  // namespace safesquares
