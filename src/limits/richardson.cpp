#include "limits/richardson.hpp"

#include <algorithm>
#include <utility>

namespace safesquares {

Richardson::Richardson(const std::vector<Integer>& strides) {
  for (const Integer& stride : strides) tableaux_.try_emplace(stride);
}

void Richardson::Tableau::add(const Integer& n, const Interval& value) {
  if (std::find(sides.begin(), sides.end(), n) != sides.end()) return;
  std::vector<Interval> next{value};
  for (std::size_t j = 0; j < std::min(sides.size(), most_order); ++j) {
    // Weights on each value, not on their difference, keep the intervals narrow.
    Interval entry = (Interval(next[j]) *= n) - (estimates[j] *= sides[j]);
    next.push_back(std::move(entry /= n - sides[j]));
  }
  estimates = std::move(next);
  sides.insert(sides.begin(), n);
  sides.resize(estimates.size());
}

std::optional<Interval> Richardson::add(const Integer& n, const Interval& value) {
  std::optional<Interval> best;
  Interval least_doubt;
  for (auto& [stride, classes] : tableaux_) {
    Tableau& tableau = classes[n % stride];
    tableau.add(n, value);
    Interval move;
    for (std::size_t j = 1; j < tableau.estimates.size(); ++j) {
      const Interval earlier = std::exchange(move, abs(tableau.estimates[j] - tableau.estimates[j - 1]));
      Interval doubt = move + (j == 1 ? move : earlier);
      if (best && mpfr_greater_p(doubt.upper(), least_doubt.upper()) != 0) continue;
      least_doubt = std::move(doubt);
      best = tableau.estimates[j];
    }
  }
  return best;
}

}  // namespace safesquares
