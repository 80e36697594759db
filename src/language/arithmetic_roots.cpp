// The operations on roots, pi and angles.
#include <utility>

#include "base/integers.hpp"
#include "language/arithmetic.hpp"

namespace safesquares::syntax {
namespace {

Operand simplest(Cyclotomic factor, Integer pi_power = 0) {
  if (auto rational = factor.rational(); rational && (pi_power == 0 || *rational == 0))
    return *std::move(rational);
  return RootsAndPi{std::move(factor), std::move(pi_power)};
}

std::optional<RootsAndPi> as_roots(const Operand& value) {
  if (const auto* rational = std::get_if<Rational>(&value)) return RootsAndPi{Cyclotomic::of(*rational), 0};
  const auto* roots = std::get_if<RootsAndPi>(&value);
  return roots ? std::optional(*roots) : std::nullopt;
}

Interval enclose_pi(Precision precision) {
  Interval pi(precision);
  mpfi_const_pi(pi.get());
  return pi;
}

}  // namespace

Operand Arithmetic::pi() {
  if (exact_roots_) return RootsAndPi{Cyclotomic::of(1), 1};
  budget_.spend(transcendental_work(precision_));
  return enclose_pi(precision_);
}

Operand Arithmetic::root_of_unity(const Rational& turn) {
  if (!exact_roots_) budget_.too_large("has complex numbers that take too much arithmetic; simplify it");
  return simplest(roots_.root_of_unity(turn));
}

std::optional<Operand> Arithmetic::square_root(const Rational& value) {
  auto root = exact_roots_ ? roots_.square_root(value) : std::nullopt;
  return root ? std::optional(simplest(*std::move(root))) : std::nullopt;
}

/// The whole formula may still be real, so this must not read as a formula without a value.
void Arithmetic::check_real_beside_digits(const std::optional<RootsAndPi>& value) {
  if (value && !roots_.is_real(value->factor))
    budget_.too_large("joins a complex number to one that is not known exactly; simplify it");
}

Operand Arithmetic::add_inexact_or_roots(const Operand& left, const Operand& right) {
  const auto a = as_roots(left);
  const auto b = as_roots(right);
  if (a && a->factor.terms.empty()) return right;
  if (b && b->factor.terms.empty()) return left;
  if (a && b && a->pi_power == b->pi_power) return simplest(roots_.add(a->factor, b->factor), a->pi_power);
  check_real_beside_digits(a ? a : b);
  return bounded(interval(left) + interval(right));
}

Operand Arithmetic::multiply_inexact_or_roots(const Operand& left, const Operand& right) {
  const auto a = as_roots(left);
  const auto b = as_roots(right);
  if (a && b) return simplest(roots_.multiply(a->factor, b->factor), a->pi_power + b->pi_power);
  check_real_beside_digits(a ? a : b);
  return bounded(interval(left) * interval(right));
}

Interval Arithmetic::enclose_roots(const RootsAndPi& value) {
  if (!roots_.is_real(value.factor))
    budget_.undefined("needs a real number, but has i or a root of a negative number");
  // The terms may cancel, as those of (1 - sqrt(2))^1000 do.
  const Precision precision = precision_ + 2 * static_cast<Precision>(value.factor.bits());
  const double each =
      value.factor.order() == 1 ? transcendental_work(precision) / 8 : transcendental_work(precision);
  roots_.spend(static_cast<double>(value.factor.terms.size()) * each);
  Interval factor = value.factor.enclose(precision);
  if (value.pi_power == 0) return factor;
  budget_.spend(transcendental_work(precision_) * static_cast<double>(bit_length(value.pi_power)));
  const Interval scale = bounded(pow(enclose_pi(precision_), boost::multiprecision::abs(value.pi_power)));
  return bounded(value.pi_power < 0 ? factor / scale : factor * scale);
}

std::optional<Rational> Arithmetic::turns(const Operand& angle) {
  const auto roots = as_roots(angle);
  if (!roots || (roots->pi_power != 1 && !roots->factor.terms.empty())) return std::nullopt;
  const auto multiple = roots->factor.rational();
  return multiple ? std::optional<Rational>(*multiple / 2) : std::nullopt;
}

Operand Arithmetic::cos(const Operand& angle) {
  if (const auto turn = exact_roots_ ? turns(angle) : std::nullopt)
    return multiply(fraction(1, 2), add(root_of_unity(*turn), root_of_unity(-*turn)));
  Interval value = interval(angle);
  // Reducing an angle takes as many digits of pi as the angle has.
  const Interval size = safesquares::abs(value);
  if (mpfr_cmp_ui_2exp(size.upper(), 1, precision_) > 0) throw NeedsPrecision();
  budget_.spend(4 * transcendental_work(precision_));
  mpfi_cos(value.get(), value.get());
  return value;
}

Operand Arithmetic::sin(const Operand& angle) { return cos(add(angle, multiply(fraction(-1, 2), pi()))); }

}  // namespace safesquares::syntax
