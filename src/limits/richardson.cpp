#include "limits/richardson.hpp"

#include <algorithm>
#include <utility>

namespace safesquares {
namespace {

/// An estimate that still moves by more than this share of itself may not have one right digit.
constexpr double most_doubt = 0.6;
constexpr int least_side_for_a_line = 6;

bool is_surely_positive(const Interval& value) { return mpfi_is_strictly_pos(value.get()) != 0; }

}  // namespace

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

void Richardson::Tableau::offer(bool logarithms, std::optional<Candidate>& best) const {
  const auto move = [&](std::size_t j) { return abs(estimates[j] - estimates[j - 1]); };
  // Two values may agree by chance, where the sequence turns, so a line is used only for want of a third, and
  // not on the smallest boards.
  if (sides.size() == 2 && std::min(sides[0], sides[1]) < least_side_for_a_line) return;
  for (std::size_t j = estimates.size() > 2 ? 2 : 1; j < estimates.size(); ++j) {
    Interval doubt = move(j) + move(j == 1 ? 1 : j - 1);
    if (!logarithms) {
      if (!is_surely_positive(estimates[j])) continue;
      // A polynomial through values that fall steeply can settle, by chance, far above the newest of them.
      doubt /= mpfr_less_p(estimates[j].lower(), estimates[0].lower()) != 0 ? estimates[j] : estimates[0];
    }
    if (mpfr_cmp_d(doubt.upper(), most_doubt) > 0) continue;
    if (best && mpfr_greater_p(doubt.upper(), best->doubt.upper()) != 0) continue;
    best = Candidate{estimates[j], logarithms, std::move(doubt)};
  }
}

std::optional<Interval> Richardson::add(const Integer& n, const Interval& value) {
  // A mean of zero belongs to a crowded board, and says nothing of the limit.
  if (!is_surely_positive(value)) return std::nullopt;
  const Interval logarithm = log(value);
  std::optional<Candidate> best;
  for (auto& [stride, classes] : tableaux_) {
    auto& [of_values, of_logarithms] = classes[n % stride];
    of_values.add(n, value);
    of_values.offer(false, best);
    of_logarithms.add(n, logarithm);
    of_logarithms.offer(true, best);
  }
  if (!best) return std::nullopt;
  return best->is_logarithm ? exp(best->estimate) : best->estimate;
}

}  // namespace safesquares
