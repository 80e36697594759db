// The ratio of binomials in the paper's Lemma 2.1, with its bounds and its limit.
#include <fmt/format.h>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "base/value.hpp"
#include "board/family.hpp"
#include "expectation/sums.hpp"
#include "limits/costs.hpp"
#include "limits/lemma_plan.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// n^k is formed while planning, which must be quick.
constexpr std::size_t max_lemma_bits = 1 << 20;

/// The ratio is R(attacked) under this law, or its reciprocal.
struct LemmaTerms {
  PlacementLaw law;
  Integer attacked;
  /// When b n^(k-c) exceeds a n^m, the upper binomial is the larger.
  bool reciprocal = false;

  HistogramBounds bounds() const { return {attacked, attacked, 1}; }
};

void check_lemma_parameters(const LemmaParameters& parameters, const Integer& n) {
  const auto& [k, m, a, b, c, d] = parameters;
  for (const auto& [name, value] :
       {std::pair<char, Rational>{'k', k}, {'m', m}, {'a', a}, {'c', c}, {'d', d}, {'n', n}}) {
    if (value > 0) continue;
    throw InputError(fmt::format("Lemma 2.1 needs {0} > 0, but {0} = {1}", name, brief_fraction(value)));
  }
  if (k <= m) throw InputError(fmt::format("Lemma 2.1 needs k > m, but k = {} and m = {}", k, m));
  if (m <= k - c) {
    throw InputError(fmt::format("Lemma 2.1 needs m > k - c, but m = {} and k - c = {}; take c = {} or more",
                                 m, k - c, k - m + 1));
  }
  if (bit_length(n - 1) * static_cast<std::size_t>(k) > max_lemma_bits) {
    throw TooLargeError(
        fmt::format("n^k = {}^{} has over {} bits; use a smaller n or k", brief(n), k, max_lemma_bits));
  }
}

/// Returns factor x n^exponent, which must be whole.
Integer whole_term(std::string_view term, const Rational& factor, const Integer& n, int exponent) {
  if (factor == 0) return 0;
  const auto size = static_cast<std::uint64_t>(std::abs(exponent));
  if (exponent >= 0 || size * (bit_length(n) - 1) <= bit_length(numerator(factor))) {
    const Rational value = exponent >= 0 ? factor * power(n, size) : factor / power(n, size);
    if (is_whole(value)) return numerator(value);
  }
  throw InputError(fmt::format("Lemma 2.1 needs {} to be whole, but at n = {} it is {} x {}^{}; {}", term,
                               brief(n), brief_fraction(factor), brief(n), exponent,
                               exponent >= 0 ? "take n a multiple of " + brief(denominator(factor))
                                             : std::string("take c at most k, or b = 0")));
}

LemmaTerms lemma_terms(const LemmaParameters& parameters, const Integer& n) {
  check_lemma_parameters(parameters, n);
  const auto& [k, m, a, b, c, d] = parameters;
  const Integer cells = power(n, static_cast<std::uint64_t>(k));
  const Integer leading = whole_term("a n^m", a, n, m);
  const Integer attacked = leading - whole_term("b n^(k-c)", Rational(b), n, k - c);
  const Integer pieces = whole_term("d n^(k-m)", d, n, k - m);
  for (const auto& [term, value] : {std::pair{"d n^(k-m)", pieces}, {"a n^m - b n^(k-c)", attacked}}) {
    if (value <= cells) continue;
    throw InputError(
        fmt::format("Lemma 2.1 needs {} <= n^k, but at n = {} they are {} and {}; take a larger n", term,
                    brief(n), brief(value), brief(cells)));
  }
  if (attacked < 0) return {{cells - attacked, pieces}, -attacked, true};
  return {{cells, pieces}, attacked};
}

Plan<Rational> plan_ratio(const LemmaTerms& terms, const Context& context) {
  return {"product", exact_sum_cost(terms.bounds(), terms.law, context), [terms](const Context& running) {
            const Rational chance = miss_chance(terms.attacked, terms.law, running);
            return terms.reciprocal ? coprime_fraction(denominator(chance), numerator(chance)) : chance;
          }};
}

Real real_power(const Rational& base, const Integer& exponent, Cost planned, const Context& context) {
  const auto enclosure = [=](Precision precision) {
    const Precision working = precision + static_cast<Precision>(bit_length(exponent));
    if (exponent == 0) return Interval(std::int64_t{1}, working);
    return exp(log(Interval(base, working)) *= exponent);
  };
  const auto exact = [=] {
    const double bits = approximate(exponent) * fraction_bits(base);
    check_extra_resources({4 * seconds_per::product(bits), bits}, planned, context,
                          "the power that settles a tie");
    return fraction_power(base, static_cast<std::uint64_t>(to_int64(exponent)));
  };
  return {enclosure, exact};
}

/// The ratio and its limit agree in up to as many digits as n^k has.
int lemma_working_digits(const LemmaTerms& terms, int digits) {
  return digits + 20 + static_cast<int>(bit_length(terms.law.cells) * 31 / 100);
}

LemmaValues lemma_values(const LemmaTerms& terms, const ClosedForm& limit, int digits,
                         const Context& context) {
  const Precision bits = precision_for_digits(lemma_working_digits(terms, digits));
  const Cost planned = interval_sum_cost(terms.bounds(), terms.law, bits);
  const auto enclosure = [&](Precision precision) {
    const Interval chance = miss_chance_interval(terms.attacked, terms.law, precision, context);
    return terms.reciprocal ? Interval(std::int64_t{1}, precision) / chance : chance;
  };
  const auto exact = [&] {
    const Plan<Rational> plan = plan_ratio(terms, context);
    check_extra_resources(plan.cost, planned, context, "the fraction that decides this rounding");
    return plan.run(context);
  };
  const Real ratio = remembered({enclosure, exact}, bits);
  const Real error{[&](Precision precision) { return ratio.enclose(precision) - enclose(limit, precision); },
                   {}};
  LemmaValues values;
  values.decimal = round_real(ratio, digits, context);
  values.limit = to_decimal(limit, digits, context);
  values.error = round_real(error, digits, context);
  const Integer& cells = terms.law.cells;
  const Integer& pieces = terms.law.pieces;
  if (!terms.reciprocal && terms.attacked + pieces <= cells) {
    // (2.4) puts the last factor of (2.2), or the first, in the place of each.
    const auto bound = [&](const Integer& free) {
      return round_real(real_power(fraction(free - pieces, free), terms.attacked, planned, context), digits,
                        context);
    };
    values.lower = bound(cells - terms.attacked + 1);
    values.upper = bound(cells);
  }
  return values;
}

}  // namespace

Plan<Rational> plan_lemma_ratio(const LemmaParameters& parameters, const Integer& n, const Context& context) {
  return plan_ratio(lemma_terms(parameters, n), context);
}

Plan<LemmaValues> plan_lemma(const LemmaParameters& parameters, const Integer& n, int digits) {
  check_digits(digits);
  const LemmaTerms terms = lemma_terms(parameters, n);
  const int working_digits = lemma_working_digits(terms, digits);
  const Cost once = interval_sum_cost(terms.bounds(), terms.law, precision_for_digits(working_digits));
  return {"interval", once + closed_form_rounding_cost(6, working_digits),
          [terms, digits, limit = ClosedForm::exp(-parameters.d * parameters.a)](const Context& context) {
            return lemma_values(terms, limit, digits, context);
          }};
}

Rational lemma_ratio(const LemmaParameters& parameters, const Integer& n, const Context& context) {
  return execute(plan_lemma_ratio(parameters, n, context), context, "this ratio");
}

LemmaValues lemma(const LemmaParameters& parameters, const Integer& n, int digits, const Context& context) {
  return execute(plan_lemma(parameters, n, digits), context, "this ratio");
}

}  // namespace safesquares
