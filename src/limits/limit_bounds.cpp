#include "limits/limit_bounds.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "base/integers.hpp"
#include "limits/costs.hpp"
#include "limits/cubature/corner_bounds.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A number with a smaller logarithm has no decimal.
constexpr std::int64_t least_decimal_logarithm = -1'000'000'000'000'000'000;
/// Loose bounds show so many digits past those on which they agree.
constexpr int telling_digits = 3;
/// Bounds alone may take so long for each row, by estimate: without a number of digits, and with one.
constexpr double quick_bounds_seconds = 0.3;
constexpr double patient_bounds_seconds = 5;

/// A fraction such as 1/10 is no binary number, so it is first made whole, with digits to spare.
Decimal round_directed(const Rational& value, int digits, mpfr_rnd_t direction) {
  const std::int64_t shift = to_decimal(value, digits).exponent() - digits - 1;
  Integer top = numerator(value);
  Integer bottom = denominator(value);
  (shift < 0 ? top : bottom) *= power(10, static_cast<std::uint64_t>(std::abs(shift)));
  (direction == MPFR_RNDD ? mpz_fdiv_q : mpz_cdiv_q)(raw(top), raw(top), raw(bottom));
  const Interval whole(top, static_cast<Precision>(bit_length(top)) + 64);
  return round_end(whole.lower(), digits, direction, shift);
}

LimitBounds decimal_bounds(const Interval& value, int digits) {
  auto [lower, upper] = round_ends(value, digits);
  return {std::move(lower), std::move(upper)};
}

LimitBounds round_both_ways(const Rational& value, int digits) {
  return {round_directed(value, digits, MPFR_RNDD), round_directed(value, digits, MPFR_RNDU)};
}

LimitBounds round_real_outward(const Real& value, int digits, const Context& context) {
  const Precision first = precision_for_digits(digits) + 64;
  // The terms of a closed form may cancel. A fraction may be a decimal itself, and then no enclosure settles
  // it.
  const Precision last = value.exact ? 4 * first : 16 * first + (1 << 20);
  for (Precision precision = first;; precision *= 2) {
    context.throw_if_stopped();
    const Interval enclosure = value.enclose(precision);
    LimitBounds bounds = decimal_bounds(enclosure, digits);
    if (value.expensive_digits ||
        std::get<Decimal>(bounds.lower) == round_end(enclosure.upper(), digits, MPFR_RNDD))
      return bounds;
    if (precision < last && !(value.too_slow && value.too_slow(2 * precision))) continue;
    try {
      return value.exact ? round_both_ways(value.exact(), digits) : bounds;
    } catch (const TooLargeError&) {
      return bounds;
    }
  }
}

Plan<LimitBounds> plan_rounded_outward(const Family& family, const LimitOptions& options, int digits,
                                       const Context& context) {
  const Plan<Value> plan = plan_limit(family, options, {.digits = digits}, context);
  return {plan.method, plan.cost + closed_form_rounding_cost(1, digits),
          [=](const Context& running) { return round_outward(plan.run(running), digits, running); }};
}

LimitBounds executed_bounds(const Family& family, LimitOf of, std::optional<int> digits,
                            const Context& context) {
  return execute<LimitBounds>(plan_limit_bounds(family, {of}, digits, context), context,
                              "bounding this limit");
}

}  // namespace

std::pair<Decimal, Decimal> round_ends(const Interval& value, int digits) {
  const auto is_extreme = [](mpfr_srcptr end) {
    return mpfr_regular_p(end) != 0 && std::abs(mpfr_get_exp(end)) > -2 * least_decimal_logarithm;
  };
  if (!value.is_bounded() || is_extreme(value.lower()) || is_extreme(value.upper())) refuse_exponent();
  return {round_end(value.lower(), digits, MPFR_RNDD), round_end(value.upper(), digits, MPFR_RNDU)};
}

LimitBounds round_outward(const Value& value, int digits, const Context& context) {
  check_digits(digits);
  if (value.fraction()) return round_both_ways(*value.fraction(), digits);
  if (value.form() && value.form()->terms().front().exponent < least_decimal_logarithm)
    return {*value.form(), *value.form()};
  return round_real_outward(value.real(), digits, context);
}

std::optional<Plan<Interval>> plan_limit_logarithm(const Family& family, const LimitOptions& options) {
  if (options.of != LimitOf::mean || options.order != 0 || attack_dimension(family.moves, family.k) < 2)
    return std::nullopt;
  const LeadingPart part = leading_part(family, options.n_class);
  const cubature::Slices slices = varying_slices(family);
  // With two coordinates, the series for the bounds converges too slowly.
  if (part.kind != LeadingPart::Kind::integral || std::ranges::count(slices.normals, 2U, &Step::size) > 0)
    return std::nullopt;
  return then(
      plan_slices_logarithm(slices, family.density(), {checked_attacked(options), part.uniform_attackers()}),
      [rook = Rational(family.density() * part.uniform_attackers())](const Interval& bishop) {
        return bishop - Interval(rook, bishop.precision());
      });
}

LimitBounds bounds_from_logarithm(const Interval& logarithm, int digits) {
  if (mpfr_cmp_si(logarithm.lower(), least_decimal_logarithm) < 0) {
    const auto power_of_e = [](mpfr_srcptr end, mpfr_rnd_t direction) {
      Integer whole;
      mpfr_get_z(raw(whole), end, direction);
      return ClosedForm::exp(Rational(whole));
    };
    return {power_of_e(logarithm.lower(), MPFR_RNDD), power_of_e(logarithm.upper(), MPFR_RNDU)};
  }
  // The width of the logarithm is the relative width of the number.
  const Interval width = logarithm - logarithm;  // NOLINT(misc-redundant-expression)
  const double agreeing = std::max(0.0, -std::log10(2.0) * static_cast<double>(mpfr_get_exp(width.upper())));
  return decimal_bounds(exp(logarithm),
                        static_cast<int>(std::min<double>(digits, agreeing + telling_digits)));
}

LimitBoundsPlan plan_limit_bounds(const Family& family, const LimitOptions& options,
                                  std::optional<int> digits, const Context& context) {
  const int wanted = digits.value_or(default_digits);
  check_digits(wanted);
  const DigitLimits reach = digit_limits(family, options.of);
  const int most = std::min(wanted, digits ? reach.max_digits.value_or(wanted) : reach.default_digits);
  const std::optional<Plan<Interval>> logarithm = plan_limit_logarithm(family, options);
  if (!logarithm) return {plan_rounded_outward(family, options, std::max(most, 1), context)};
  bool in_reach = false;
  for (int tried = most; tried >= std::min(wanted, telling_digits); tried -= 1 + tried / 8) {
    try {
      Plan<LimitBounds> plan = plan_rounded_outward(family, options, tried, context);
      if (plan.cost.seconds <= (digits ? patient_bounds_seconds : quick_bounds_seconds))
        return {std::move(plan), in_reach};
      in_reach = in_reach || affordable(plan.cost, context);
    } catch (const TooLargeError&) {
      break;
    }
  }
  return {then(*logarithm, [wanted](const Interval& value) { return bounds_from_logarithm(value, wanted); }),
          in_reach};
}

LimitBounds limit_bounds(const CubeFamily& family, const Piece& piece, std::optional<int> digits,
                         const Model& model, const Context& context) {
  return executed_bounds({family, piece, model}, LimitOf::mean, digits, context);
}

LimitBounds limit_scaled_variance_bounds(const CubeFamily& family, const Piece& piece,
                                         std::optional<int> digits, const Model& model,
                                         const Context& context) {
  return executed_bounds({family, piece, model}, LimitOf::variance, digits, context);
}

}  // namespace safesquares
