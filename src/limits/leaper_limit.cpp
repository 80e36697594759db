// The limits of leapers and kings alone, with p = floor(dN). Here the model matters.
//
// Nearly every cell is far from the edges, and has the same number a of attackers. Any j given cells are all
// empty with a chance that tends to q^j, where q is 1 - d on distinct cells and exp(-d) for independent
// pieces. So the mean tends to q^a, and on distinct cells the number of attacks is binomial. If two cells at
// a displacement share I attackers, then p times the variance tends to
//
//     d x the sum over the displacements of (q^(2a - I) - q^(2a))  -  d^2 a^2 q^(2a - 1),
//
// with q^(2a) in the last term for independent pieces. That term is the effect of a fixed p.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/model_rules.hpp"
#include "limits/costs.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A fraction this quick is formed even if only digits are wanted.
constexpr double short_power_seconds = 1e-3;

/// The term is coefficient x d^d_power x q^q_power.
struct LeaperTerm {
  Integer coefficient;
  int d_power;
  Integer q_power;
};

/// This gives the coefficient of each power of q, at one density.
using PowerSum = std::map<Integer, Rational>;

/// Counts, for each class of displacements, the ordered pairs of attackers that differ by one of them.
std::map<Step, Integer> attacker_differences(const Family& family, const Context& context) {
  const int k = family.k;
  std::vector<Step> steps = leaps_of(family.moves, k);
  // The empty step is the cell itself.
  if (attacks_own_cell(family.model.own_cell())) steps.emplace_back();
  std::map<Step, Integer> pairs;
  for (const Step& second : steps) {
    const std::vector<std::vector<Integer>> directions = directions_of(second, k);
    for (const Step& first : steps) {
      const Integer alike = count_directions(first, k);
      for (Step difference : directions) {
        context.throw_if_stopped();
        for (std::size_t axis = 0; axis < first.size(); ++axis) difference[axis] -= first[axis];
        std::erase(difference, 0);
        for (Integer& length : difference) length = abs(length);
        std::ranges::sort(difference);
        pairs[std::move(difference)] += alike;
      }
    }
  }
  return pairs;
}

/// Counts the displacements at which two cells share each number of attackers above 0.
std::map<Integer, Integer> displacements_by_shared(const Family& family, const Context& context) {
  std::map<Integer, Integer> displacements;
  if (!family.moves.has(PartKind::oriented_step)) {
    for (const auto& [step, pairs] : attacker_differences(family, context)) {
      const Integer alike = count_directions(step, family.k);
      displacements[pairs / alike] += alike;
    }
    return displacements;
  }
  std::vector<Part> leaps = parts_of(family.moves, family.k, context);
  if (attacks_own_cell(family.model.own_cell())) leaps.push_back({Displacement(family.shape().size())});
  std::map<Displacement, Integer> pairs;
  for (const Part& first : leaps) {
    context.throw_if_stopped();
    for (const Part& second : leaps) {
      Displacement difference = second.offset;
      std::ranges::transform(difference, first.offset, difference.begin(), std::minus<>());
      ++pairs[std::move(difference)];
    }
  }
  for (const auto& [difference, shared] : pairs) ++displacements[shared];
  return displacements;
}

/// What a plan knows of the terms before they are found.
struct LeaperSize {
  Cost cost;
  double terms = 1;
  Integer highest_power;
};

LeaperSize leaper_size(const Family& family, LimitOf of) {
  const Integer a = far_attackers(family);
  if (of == LimitOf::mean) return {{}, 1, a};
  const double steps = static_cast<double>(family.moves.leapers().size()) +
                       (family.moves.has(PartKind::king) ? family.k : 0) + 1;
  const double listed = std::min(1e200, approximate(a)) * (family.k + 4);
  if (family.moves.has(PartKind::oriented_step)) {
    const double pairs = std::min(1e200, listed * approximate(a));
    return {{pairs * seconds_per::map_operation, 48 * pairs}, std::min(1e100, approximate(a)), 2 * a};
  }
  return {{2 * listed * steps * seconds_per::allocation, 48 * listed}, 4 * steps * steps, 2 * a};
}

std::vector<LeaperTerm> leaper_terms(const Family& family, LimitOf of, int attacked, const Context& context) {
  const Integer a = far_attackers(family);
  if (of == LimitOf::mean) return {{binomial(a, attacked), attacked, a - attacked}};
  std::vector<LeaperTerm> terms{{-a * a, 2, 2 * a - (shares_cells(family.model.placement()) ? 0 : 1)},
                                {0, 1, 2 * a}};
  for (const auto& [shared, displacements] : displacements_by_shared(family, context)) {
    terms.push_back({displacements, 1, 2 * a - shared});
    terms[1].coefficient -= displacements;
  }
  return terms;
}

Rational fraction_value(const PowerSum& sum, const Rational& q, const Context& context) {
  if (q == 0) return sum.contains(0) ? sum.at(0) : 0;
  // Over one denominator, the sum needs one gcd, and a single power none.
  const Integer& least = sum.begin()->first;
  const Integer& most = sum.rbegin()->first;
  Rational rest;
  for (const auto& [exponent, coefficient] : sum) {
    context.throw_if_stopped();
    rest += coefficient * (power(numerator(q), to_int64(exponent - least)) *
                           power(denominator(q), to_int64(most - exponent)));
  }
  return rest / power(denominator(q), to_int64(most - least)) * fraction_power(q, to_int64(least));
}

Cost power_cost(const Integer& exponent, const Rational& q, double terms) {
  const double bits = std::min(1e200, approximate(exponent) * fraction_bits(q));
  return {terms * 0.2 * bits * std::pow(std::log2(bits + 2), 2) * seconds_per::word_operation, 2 * bits};
}

Value distinct_value(const PowerSum& sum, const Rational& q, bool exact, const Context& context) {
  if (exact || q == 0) return Value(fraction_value(sum, q, context));
  const auto enclosure = [sum, q](Precision precision) {
    const Precision working = precision + static_cast<Precision>(bit_length(sum.rbegin()->first));
    Interval total(precision);
    for (const auto& [exponent, coefficient] : sum)
      total += Interval(coefficient, precision) * pow(Interval(q, working), exponent);
    return total;
  };
  return Value(Real{enclosure, [sum, q, context] {
                      check_extra_resources(
                          power_cost(sum.rbegin()->first, q, static_cast<double>(sum.size())), {}, context,
                          "the fraction");
                      return fraction_value(sum, q, context);
                    }});
}

}  // namespace

Integer far_attackers(const Family& family) {
  Integer attackers = (family.moves.has(PartKind::king) ? power(3, family.k) - 1 : Integer()) +
                      (attacks_own_cell(family.model.own_cell()) ? 1 : 0);
  for (const Step& step : family.moves.leapers()) attackers += count_directions(step, family.k);
  return attackers + family.moves.steps(PartKind::oriented_step).size();
}

Plan<polytopes::ExponentialSum> plan_leaper_formula(const Family& family, const LeadingPart& /*part*/,
                                                    LimitOf of, const Context& /*context*/) {
  const bool independent = shares_cells(family.model.placement());
  const LeaperSize size = leaper_size(family, of);
  // The binomial theorem gives each power of 1 - d so many terms, of up to so many bits.
  const double length = independent ? 1 : std::min(1e100, approximate(size.highest_power));
  const Cost expanding{size.terms * length * fraction_step_seconds(length), length * (200 + length / 4)};
  return {"closed-form", size.cost + expanding, [=](const Context& context) {
            polytopes::ExponentialSum sum;
            for (auto [coefficient, d_power, q_power] : leaper_terms(family, of, 0, context)) {
              if (independent) sum.add(coefficient, d_power, q_power);
              for (int j = 0; !independent && j <= q_power; ++j) {
                context.throw_if_stopped();
                sum.add(coefficient, d_power + j, 0);
                coefficient = coefficient * (j - q_power) / (j + 1);
              }
            }
            return sum;
          }};
}

Plan<Value> plan_leaper_value(const Family& family, const LeadingPart& part, const LimitOptions& options,
                              Accuracy accuracy, const Context& context) {
  const Rational& d = family.density();
  const LimitOf of = options.of;
  const LeaperSize size = leaper_size(family, of);
  Cost cost = size.cost + closed_form_rounding_cost(size.terms, accuracy.digits);
  if (shares_cells(family.model.placement())) {
    Plan<Value> plan =
        at_density(plan_leaper_formula(family, part, of, context), d, 0, options, accuracy.digits);
    plan.cost.seconds = std::max(plan.cost.seconds, cost.seconds);
    return plan;
  }
  if (d > 1) {
    throw InputError(
        fmt::format("at d = {} there are more pieces than cells; use d up to 1, or independent placement",
                    brief_fraction(d)));
  }
  if (of == LimitOf::mean && options.attacked > size.highest_power)
    return {"closed-form", {}, [](const Context&) { return Value(); }};
  const int attacked = checked_attacked(options);
  cost = cost + thinning_cost(1, 0, attacked, d * size.highest_power);
  const Cost whole = power_cost(size.highest_power, 1 - d, size.terms);
  const bool exact = accuracy.exact || whole.seconds < short_power_seconds;
  if (exact && d < 1) cost = cost + whole;
  return {"closed-form", cost, [=](const Context& running) {
            PowerSum sum;
            for (const auto& [coefficient, d_power, q_power] : leaper_terms(family, of, attacked, running))
              sum[q_power] += coefficient * fraction_power(d, d_power);
            return distinct_value(sum, 1 - d, exact, running);
          }};
}

}  // namespace safesquares
