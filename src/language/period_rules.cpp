#include "language/period_rules.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>

#include "base/integers.hpp"
#include "base/polynomial.hpp"

namespace safesquares::syntax {
namespace {

constexpr int max_degree = 2000;
constexpr std::size_t max_scale_bits = 10'000;
constexpr std::size_t max_threshold_bits = 1000;
/// At most this many values are taken to fix one polynomial on each class.
constexpr int max_samples = 50'000;

Form checked(Form form) {
  require_for_proof(form.top <= max_degree && form.bottom <= max_degree &&
                    bit_length(form.period) <= max_scale_bits);
  if (form.scale && (bit_length(*form.scale) > max_scale_bits || std::abs(form.pi_power) > max_degree))
    form.scale.reset();
  if (form.scale) return form;
  form.pi_power = 0;
  form.imaginary = false;
  return form;
}

void keep_to_classes(Form& form, const Form& other) {
  form.period = lcm(form.period, other.period);
  form.from = std::max(form.from, other.from);
  form.outermost_index = std::min(form.outermost_index, other.outermost_index);
}

/// The sign that the numerator keeps at n, n + period, ..., if its forward differences show one. By Newton's
/// formula each later value is the first plus multiples, none negative, of those differences.
std::optional<int> lasting_sign(const Form& form, const Sequence& values, Integer n) {
  std::vector<Rational> row;
  int divisor_sign = 1;
  for (; std::ssize(row) <= form.top; n += form.period) {
    Rational& value = row.emplace_back(values(n));
    divisor_sign = 1;
    for (const auto& [divisor, count] : form.divisors) {
      const Rational factor = divisor(n);
      require_for_proof(factor != 0);
      for (int i = 0; i < count; ++i) value *= factor;
      if (count % 2 != 0) divisor_sign *= factor.sign();
    }
  }
  const int sign = row.front().sign();
  to_forward_differences(row);
  if (std::ranges::any_of(row, [&](const Rational& entry) { return entry != 0 && entry.sign() != sign; }))
    return std::nullopt;
  return sign * divisor_sign;
}

}  // namespace

Form Form::unit(bool is_i) {
  Form form;
  form.scale = 1;
  form.imaginary = is_i;
  form.pi_power = is_i ? 0 : 1;
  return form;
}

Form combined(std::vector<Form> parts, bool multiplies) {
  if (parts.empty()) return condition_of({});
  Form all = std::move(parts.back());
  parts.pop_back();
  for (Form& part : parts) {
    keep_to_classes(all, part);
    all.top = multiplies ? all.top + part.top : std::max(all.top + part.bottom, part.top + all.bottom);
    all.bottom += part.bottom;
    std::ranges::move(part.divisors, std::back_inserter(all.divisors));
    const bool alike = all.pi_power == part.pi_power && all.imaginary == part.imaginary;
    if (!all.scale || !part.scale || !(multiplies || alike)) {
      all.scale.reset();
    } else if (multiplies) {
      *all.scale *= *part.scale;
      all.pi_power += part.pi_power;
      all.imaginary = all.imaginary != part.imaginary;
    } else {
      all.scale = lcm(*all.scale, *part.scale);
    }
    all = checked(std::move(all));
  }
  return all;
}

Form periodic(const std::vector<Form>& parts) {
  Form form;
  for (const Form& part : parts) keep_to_classes(form, part);
  return checked(std::move(form));
}

Form condition_of(const Form& part) {
  Form one = periodic({part});
  one.scale = 1;
  return one;
}

Form raised(Form base, const Integer& exponent) {
  require_for_proof(exponent <= max_degree);
  const auto count = static_cast<int>(to_int64(exponent));
  base.top *= count;
  base.bottom *= count;
  for (auto& divisor : base.divisors) divisor.second *= count;
  if (base.scale) base.scale = power(*base.scale, count);
  base.pi_power *= count;
  base.imaginary = base.imaginary && count % 2 != 0;
  return checked(std::move(base));
}

Form reciprocal(Form divisor, Sequence values) {
  require_for_proof(!divisor.uses_index());
  settle_sign(divisor, values);
  // The old numerator is the value times the old denominator.
  divisor.divisors.emplace_back(std::move(values), 1);
  std::swap(divisor.top, divisor.bottom);
  divisor.scale.reset();
  return checked(std::move(divisor));
}

Form with_periodic_remainder(Form polynomial, const Integer& modulus) {
  require_for_proof(polynomial.is_rational_polynomial());
  polynomial.period = lcm(polynomial.period, *polynomial.scale * modulus);
  return checked(std::move(polynomial));
}

Form angle_function(Form angle, bool imaginary) {
  require_for_proof(angle.pi_power == 1 && angle.imaginary == imaginary);
  angle.pi_power = 0;
  angle.imaginary = false;
  return periodic({with_periodic_remainder(std::move(angle), 2)});
}

/// On one class the index is r + period t, and the sum of t^j is a polynomial over (j + 1)!.
Form summed(Form term, const Form& bounds) {
  const int degree = term.top + 1;
  const Form ends = with_periodic_remainder(bounds, term.period);
  const Form powers = raised(bounds, degree);
  if (term.scale && powers.scale && bit_length(term.period) * degree <= max_scale_bits) {
    *term.scale *= *powers.scale * power(term.period, degree) * factorial(degree);
  } else {
    term.scale.reset();
  }
  keep_to_classes(term, ends);
  term.top = std::max(degree, powers.top);
  return checked(std::move(term));
}

int least_sign(Form& form, const Sequence& values) {
  require_for_proof(!form.uses_index() && form.period * (form.top + 1) <= max_samples && form.top <= 200);
  int least = 1;
  const Integer start = form.from;
  for (Integer first = start; first < start + form.period; ++first) {
    const auto sign_after = [&](const Integer& steps) {
      return lasting_sign(form, values, first + steps * form.period);
    };
    // A sign that lasts from one point lasts from all later ones, so the first such point is found by
    // bisection.
    Integer low = -1;
    Integer high = 0;
    while (!sign_after(high)) {
      require_for_proof(bit_length(high) < max_threshold_bits);
      low = std::exchange(high, 2 * high + 1);
    }
    while (high - low > 1) {
      const Integer middle = (low + high) / 2;
      (sign_after(middle) ? high : low) = middle;
    }
    least = std::min(least, *sign_after(high));
    if (high > 0) form.from = std::max<Integer>(form.from, first + low * form.period + 1);
  }
  return least;
}

void settle_sign(Form& form, const Sequence& values) {
  if (!form.is_periodic()) least_sign(form, values);
  // A comparison must be defined for every value of an index.
  require_for_proof(!form.uses_index() || form.is_rational_polynomial());
}

}  // namespace safesquares::syntax
