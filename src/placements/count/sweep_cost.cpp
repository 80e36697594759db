#include "placements/count/sweep_cost.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <random>

namespace safesquares {
namespace {

/// The unions that are possible after one step. A set of pieces is a word with a bit for each.
class PossibleUnions {
 public:
  PossibleUnions(const Schedule& schedule, std::size_t step, std::uint64_t open, std::uint64_t most_pieces)
      : open_(open), most_pieces_(most_pieces) {
    std::vector<std::uint64_t> forbidden_by;
    for (std::size_t index = step + 1; index-- > 0 && open != 0 && attacks_.size() < 64;) {
      const SweepStep& earlier = schedule.steps[index];
      if ((earlier.attacks & open) != 0) {
        const std::size_t piece = attacks_.size();
        attacks_.push_back(earlier.attacks & open);
        excludes_.push_back(0);
        for (std::size_t later = 0; later < piece; ++later) {
          if ((forbidden_by[later] & earlier.attacks) == 0) continue;
          excludes_[piece] |= std::uint64_t{1} << later;
          excludes_[later] |= std::uint64_t{1} << piece;
        }
        forbidden_by.push_back(earlier.forbidden_by);
      }
      open &= ~earlier.opens;
      for (std::uint64_t& bit : forbidden_by) bit &= ~earlier.opens;
    }
  }

  double estimate(std::mt19937_64& random) {
    double unions = 1;
    std::uint64_t decided = 0;
    std::uint64_t example = 0;
    for (std::uint64_t left = open_; left != 0; left &= left - 1) {
      const std::uint64_t bit = left & (~left + 1);
      decided |= bit;
      const std::uint64_t other = (example ^ bit) & decided;
      std::uint64_t allowed = 0;
      for (std::size_t piece = 0; piece < attacks_.size(); ++piece) {
        if ((attacks_[piece] & decided & ~other) == 0) allowed |= std::uint64_t{1} << piece;
      }
      tries_left_ = 100;
      const std::optional<std::uint64_t> found = cover(other, allowed, most_pieces_);
      if (!found) continue;
      unions *= 2;
      if (random() % 2 == 0) example = *found;
    }
    return unions;
  }

 private:
  /// A union of allowed pieces that holds the wanted bits, if one is soon found.
  std::optional<std::uint64_t> cover(std::uint64_t wanted, std::uint64_t allowed, std::uint64_t pieces) {
    if (wanted == 0) return 0;
    std::uint64_t once = 0;
    std::uint64_t twice = 0;
    for (std::uint64_t left = allowed; left != 0; left &= left - 1) {
      const std::uint64_t bits = attacks_[static_cast<std::size_t>(std::countr_zero(left))];
      twice |= once & bits;
      once |= bits;
    }
    if ((wanted & ~once) != 0 || pieces == 0 || --tries_left_ < 0) return std::nullopt;
    const std::uint64_t bit = std::bit_floor((wanted & ~twice) != 0 ? wanted & ~twice : wanted);
    for (std::uint64_t left = allowed; left != 0; left &= left - 1) {
      const auto piece = static_cast<std::size_t>(std::countr_zero(left));
      if ((attacks_[piece] & bit) == 0) continue;
      allowed &= ~(std::uint64_t{1} << piece);
      if (const auto rest = cover(wanted & ~attacks_[piece], allowed & ~excludes_[piece], pieces - 1))
        return *rest | attacks_[piece];
    }
    return std::nullopt;
  }

  std::uint64_t open_;
  std::uint64_t most_pieces_;
  std::vector<std::uint64_t> attacks_;
  std::vector<std::uint64_t> excludes_;
  int tries_left_ = 0;
};

/// The mean over the steps.
double estimate_states(const Schedule& schedule, std::uint64_t most_pieces) {
  const auto steps = static_cast<double>(schedule.steps.size());
  // Such a sweep is over sooner than its estimate would be.
  if (steps * std::exp2(schedule.width) < 4e6) return std::exp2(0.65 * schedule.width);
  constexpr int probes = 96;
  std::mt19937_64 random(schedule.steps.size());
  std::uint64_t open = 0;
  double sum = 0;
  int probe = 0;
  for (std::size_t index = 0; index < schedule.steps.size(); ++index) {
    open = (open | schedule.steps[index].opens) & ~schedule.steps[index].closes;
    for (; (probe + 0.5) * steps < probes * static_cast<double>(index + 1); ++probe)
      sum += PossibleUnions(schedule, index, open, most_pieces).estimate(random);
  }
  return sum / probes;
}

}  // namespace

Cost sweep_cost(const Schedule& schedule, const SweepSize& size) {
  const double states = estimate_states(schedule, size.most_pieces) * size.copies;
  const auto steps = static_cast<double>(schedule.steps.size());
  const double marks = static_cast<double>(size.weights.marks) / 64;
  const double counts = static_cast<double>(size.weights.terms) * std::ceil(size.count_bits / 64 + 0.01);
  // Terms and limbs both grow along the sweep, so on average a state has a third of their final product.
  return {2e-5 + steps * (1e-6 + states * (5e-8 + 4e-9 * (marks + counts / 3))),
          1e5 + steps * 200 + 2.5 * states * 8 * (2 + marks + counts * 0.7)};
}

}  // namespace safesquares
