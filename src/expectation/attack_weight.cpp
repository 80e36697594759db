#include "expectation/attack_weight.hpp"

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "expectation/sum_steps.hpp"

namespace safesquares {
namespace {

std::uint64_t factor_count(const PlacementLaw& law) {
  return static_cast<std::uint64_t>(to_int64(law.attacking));
}

Integer product_of_factors(const Integer& attackers, const PlacementLaw& law) {
  return law.kind() == LawKind::independent ? power(attackers, factor_count(law))
                                            : falling_factorial(attackers, factor_count(law));
}

/// The j pieces that attack stand among so many cells, which the others have left to them.
Integer cells_left(const PlacementLaw& law) {
  return law.kind() == LawKind::distinct ? law.cells - law.pieces : law.cells;
}

/// About the length of the product of j factors, and of the constant's two parts.
double weight_bits(const PlacementLaw& law) {
  const std::size_t each =
      bit_length(law.cells) + (law.coin ? length_in_bits(*law.coin) : bit_length(law.pieces));
  return std::min(approximate(law.attacking), 1e100) * static_cast<double>(each);
}

/// The absolute error of a logarithm, which is about x log x, becomes the relative one of its exponential.
class Logarithms {
 public:
  Logarithms(const PlacementLaw& law, Precision precision)
      : law_(law),
        working_(precision + static_cast<Precision>(bit_length(law.cells + law.pieces + law.attacking)) +
                 32) {}

  Interval of_weight(const Integer& attackers) const {
    const Integer& j = law_.attacking;
    const Interval constant = law_.coin ? of_power(*law_.coin / (1 - *law_.coin), j)
                                        : of_falling(law_.pieces + j, j) - of_factors(cells_left(law_), j);
    return of_factors(attackers, j) + constant - log_factorial(j, working_);
  }

  Interval of_miss(const Integer& attackers) const {
    if (law_.coin) return of_power(1 - *law_.coin, attackers);
    if (law_.pieces.is_zero()) return Interval(working_);
    return of_factors(law_.cells - attackers, law_.pieces) - of_factors(law_.cells, law_.pieces);
  }

 private:
  Interval of_falling(const Integer& top, const Integer& count) const {
    return log_factorial(top, working_) - log_factorial(top - count, working_);
  }
  Interval of_power(const Rational& base, const Integer& count) const {
    return log(Interval(base, working_)) *= count;
  }
  Interval of_factors(const Integer& top, const Integer& count) const {
    return law_.kind() == LawKind::independent ? of_power(top, count) : of_falling(top, count);
  }

  const PlacementLaw& law_;
  Precision working_;
};

}  // namespace

PlacementLaw PlacementLaw::of(const Problem& problem, const Integer& attacked) {
  PlacementLaw law{problem.board.cell_count(), problem.p, problem.model.placement(), problem.coin};
  if (attacked.is_zero()) return law;
  // The constant of a coin divides by 1 - q, and a coin that is certain places no piece or N.
  if (law.coin && is_whole(*law.coin)) law = {law.cells, law.cells * numerator(*law.coin)};
  law.too_few = attacked > (law.coin ? law.cells : law.pieces);
  law.attacking = attacked;
  if (!law.coin && !law.too_few) law.pieces -= attacked;
  return law;
}

Integer least_weighted(const PlacementLaw& law) {
  if (law.too_few) return law.cells + 1;
  return law.kind() == LawKind::independent ? std::min(law.attacking, Integer(1)) : law.attacking;
}

std::size_t first_weighted_entry(const Histogram& histogram, const PlacementLaw& law) {
  return law.attacking.is_zero()
             ? 0
             : histogram.attackers.first_above(least_weighted(law) - 1, 0, histogram.size());
}

bool has_short_weights(const PlacementLaw& law) { return weight_bits(law) <= threshold::short_weight_bits; }

Rational weight_constant(const PlacementLaw& law) {
  if (law.coin)
    return fraction_power(*law.coin / (1 - *law.coin), factor_count(law)) / factorial(factor_count(law));
  return fraction(binomial(law.pieces + law.attacking, law.attacking),
                  product_of_factors(cells_left(law), law));
}

Histogram weighted(const Histogram& histogram, const PlacementLaw& law, const Context& context) {
  const std::size_t live = count_live_entries(histogram, law);
  Histogram result;
  for (std::size_t entry = first_weighted_entry(histogram, law); entry < live; ++entry) {
    context.throw_if_stopped();
    result.attackers.push_back(histogram.attackers.limbs(entry));
    result.weights.push_back(histogram.weights[entry] * product_of_factors(histogram.attackers[entry], law));
  }
  return result;
}

Cost weighting_cost(const HistogramBounds& bounds, const PlacementLaw& law, double fraction_bits) {
  if (law.attacking.is_zero() || least_weighted(law) > bounds.most) return {};
  const double bits = weight_bits(law) + 64;
  const double each = 4 * seconds_per::allocation + seconds_per::product_tree(bits) * std::log2(bits / 16);
  return {(bounds.entries + 20) * each + 8 * (1 + fraction_bits / bits) * seconds_per::product(bits),
          (bounds.entries + 20) * (bits / 3 + 16)};
}

Interval weight_interval(const Integer& attackers, const PlacementLaw& law, Precision precision) {
  if (law.attacking.is_zero()) return {std::int64_t{1}, precision};
  if (attackers < least_weighted(law)) return Interval(precision);
  return exp(Logarithms(law, precision).of_weight(attackers));
}

Interval weighted_chance_interval(const Integer& attackers, const PlacementLaw& law, Precision precision) {
  if (attackers < least_weighted(law)) return Interval(precision);
  const Logarithms logarithms(law, precision);
  return exp(logarithms.of_weight(attackers) + logarithms.of_miss(attackers));
}

void multiply_by_weight(std::vector<Interval>& polynomial, const Integer& middle, const Integer& spread,
                        const PlacementLaw& law, const Context& context) {
  if (law.attacking.is_zero()) return;
  const Precision precision = polynomial.front().precision();
  const Interval at_middle = weight_interval(middle, law, precision);
  for (Interval& coefficient : polynomial) coefficient *= at_middle;
  for (std::uint64_t factor = 0; factor < factor_count(law); ++factor) {
    context.throw_if_stopped();
    const Interval slope = Interval(spread, precision) /=
        law.kind() == LawKind::independent ? middle : Integer(middle - factor);
    polynomial.emplace_back(precision);
    for (std::size_t m = polynomial.size() - 1; m > 0; --m) polynomial[m] -= slope * polynomial[m - 1];
  }
}

}  // namespace safesquares
