// Exact arithmetic in the cyclotomic fields.
#include <algorithm>
#include <set>
#include <vector>

#include "base/integers.hpp"
#include "language/evaluation.hpp"

namespace safesquares::syntax {
namespace {

/// These are the work allowed to one evaluation, that of storing one term, and that of one trial division.
constexpr double max_cyclotomic_work = 5e8;
constexpr double cyclotomic_term_work = 1000;
constexpr double trial_work = 20;
constexpr unsigned long largest_trial_divisor = 10'000;

/// Lists each prime factor, with its highest power that divides the number.
std::vector<std::pair<unsigned long, unsigned long>> prime_powers(unsigned long number) {
  std::vector<std::pair<unsigned long, unsigned long>> factors;
  for (unsigned long prime = 2; number > 1; ++prime) {
    if (prime * prime > number) prime = number;
    unsigned long prime_power = 1;
    for (; number % prime == 0; number /= prime) prime_power *= prime;
    if (prime_power > 1) factors.emplace_back(prime, prime_power);
  }
  return factors;
}

}  // namespace

Interval enclose_pi(Precision precision) {
  Interval pi(precision);
  mpfi_const_pi(pi.get());
  return pi;
}

Cyclotomic Cyclotomic::of(const Rational& value) {
  Cyclotomic result;
  if (value != 0) result.terms[{1, 0}] = value;
  return result;
}

std::optional<Rational> Cyclotomic::rational() const {
  if (terms.empty()) return Rational(0);
  const auto& [root, coefficient] = *terms.begin();
  if (terms.size() > 1 || root.first != 1 || root.second != 0) return std::nullopt;
  return coefficient;
}

Integer Cyclotomic::order() const {
  Integer common = 1;
  for (const auto& [root, coefficient] : terms) common = lcm(common, denominator(root.second));
  return common;
}

double Cyclotomic::bits() const {
  double longest = 0;
  for (const auto& [root, coefficient] : terms) longest = std::max(longest, bits_of(coefficient));
  return longest;
}

Interval Cyclotomic::enclose(Precision precision) const {
  Interval sum(precision);
  for (const auto& [root, coefficient] : terms) {
    Interval term(root.first, precision);
    mpfi_sqrt(term.get(), term.get());
    if (root.second != 0) {
      Interval angle = enclose_pi(precision) * Interval(Rational(2 * root.second), precision);
      mpfi_cos(angle.get(), angle.get());
      term *= angle;
    }
    sum += term * Interval(coefficient, precision);
  }
  return sum;
}

void CyclotomicArithmetic::spend(double work) {
  work_ += work;
  if (work_ > max_cyclotomic_work) throw TooManyRoots();
  budget_.spend(work);
}

void CyclotomicArithmetic::add_term(Cyclotomic& sum, const Integer& radicand, const Rational& turn,
                                    const Rational& coefficient) {
  const auto place = sum.terms.try_emplace({radicand, turn - floor_of(turn)}).first;
  const double bits = bits_of(coefficient) + bits_of(place->second) + bits_of(turn);
  spend(cyclotomic_term_work + gcd_work(bits, bits));
  place->second += coefficient;
  if (place->second == 0) sum.terms.erase(place);
}

/// With z = exp(2 pi i/p), Gauss's sum of z^(a^2) over 0 <= a < p is sqrt(p) if p is 1 mod 4, and i sqrt(p)
/// if it is 3 mod 4. And sqrt(2) = 2 cos(pi/4).
Cyclotomic CyclotomicArithmetic::without_square_root(const Cyclotomic& value, unsigned long prime) {
  Cyclotomic result;
  for (const auto& [root, coefficient] : value.terms) {
    const auto& [radicand, turn] = root;
    if (radicand % prime != 0) {
      add_term(result, radicand, turn, coefficient);
      continue;
    }
    for (Integer a = 0; a < prime; ++a) {
      const Rational shift =
          prime == 2 ? fraction(2 * a - 1, 8) : fraction(a * a, prime) - fraction(prime % 4 / 2, 4);
      add_term(result, radicand / prime, turn + shift, coefficient);
    }
  }
  return result;
}

/// Let the roots of unity be powers z^a of one of order m, a multiple of 4. Square roots of the primes
/// outside m are independent of them, as is sqrt(2) unless 8 divides m. For each prime power q = p^j in m,
/// the roots z^(a + bm/p), 0 <= b < p, add up to zero, and exactly one of their exponents is at least q - q/p
/// modulo q. Dropping those leaves phi(m) roots, which are a basis.
Cyclotomic CyclotomicArithmetic::independent(Cyclotomic value) {
  const Integer least_order = value.order();
  if (least_order == 1) return value;
  if (least_order > largest_trial_divisor * largest_trial_divisor) throw TooManyRoots();
  const Integer order = lcm(least_order, Integer(4));
  const auto factors = prime_powers(order.convert_to<unsigned long>());
  for (const auto& [prime, prime_power] : factors) {
    if (prime_power != 4) value = without_square_root(value, prime);
  }
  for (const auto& [prime, prime_power] : factors) {
    for (const auto& [root, coefficient] : std::exchange(value.terms, {})) {
      const auto& [radicand, turn] = root;
      if (numerator(turn * order) % prime_power < prime_power - prime_power / prime) {
        add_term(value, radicand, turn, coefficient);
        continue;
      }
      for (unsigned long b = 1; b < prime; ++b)
        add_term(value, radicand, turn + fraction(b, prime), -coefficient);
    }
  }
  return value;
}

Cyclotomic CyclotomicArithmetic::root_of_unity(const Rational& turn) {
  Cyclotomic root;
  add_term(root, 1, turn, 1);
  return independent(std::move(root));
}

std::optional<Cyclotomic> CyclotomicArithmetic::square_root(const Rational& value) {
  if (bits_of(value) > 256) return std::nullopt;
  Integer rest = numerator(value) * denominator(value);
  Integer outside = 1;
  Integer radicand = 1;
  // What is left at the end has at most two prime factors, so it is a square or squarefree.
  unsigned long divisor = 2;
  for (; divisor <= largest_trial_divisor && rest >= divisor * divisor * divisor; ++divisor) {
    spend(trial_work);
    for (bool odd = true; mpz_divisible_ui_p(raw(rest), divisor) != 0; odd = !odd) {
      rest /= divisor;
      if (odd) {
        radicand *= divisor;
      } else {
        radicand /= divisor;
        outside *= divisor;
      }
    }
  }
  if (mpz_perfect_square_p(raw(rest)) != 0) {
    outside *= sqrt(std::exchange(rest, 1));
  } else if (rest >= divisor * divisor * divisor) {
    return std::nullopt;
  }
  Cyclotomic root;
  add_term(root, radicand * rest, 0, fraction(outside, denominator(value)));
  return root;
}

Cyclotomic CyclotomicArithmetic::add(const Cyclotomic& left, const Cyclotomic& right) {
  Cyclotomic sum;
  for (const Cyclotomic* part : {&left, &right}) {
    for (const auto& [root, coefficient] : part->terms) add_term(sum, root.first, root.second, coefficient);
  }
  return independent(std::move(sum));
}

Cyclotomic CyclotomicArithmetic::multiply(const Cyclotomic& left, const Cyclotomic& right) {
  const double bits = left.bits() + right.bits();
  Cyclotomic product;
  for (const auto& [first, a] : left.terms) {
    for (const auto& [second, b] : right.terms) {
      spend(product_work(bits, bits));
      const Integer common = gcd(first.first, second.first);
      add_term(product, first.first * second.first / (common * common), first.second + second.second,
               a * b * common);
    }
  }
  return independent(std::move(product));
}

/// Raises each root of unity to the power, and keeps the square roots.
Cyclotomic CyclotomicArithmetic::conjugate(const Cyclotomic& value, const Integer& power) {
  Cyclotomic image;
  for (const auto& [root, coefficient] : value.terms)
    add_term(image, root.first, root.second * power, coefficient);
  return independent(std::move(image));
}

/// 1/x = y/(xy), where y is a product of conjugates that makes xy simpler.
Cyclotomic CyclotomicArithmetic::reciprocal(const Cyclotomic& value) {
  if (const auto rational = value.rational()) return Cyclotomic::of(1 / *rational);
  // Each radicand is a multiple of this one, or coprime to it.
  Integer common = value.terms.rbegin()->first.first;
  for (const auto& [root, coefficient] : value.terms) {
    if (gcd(common, root.first) > 1) common = gcd(common, root.first);
  }
  Cyclotomic others = Cyclotomic::of(1);
  if (common > 1) {
    others = value;
    for (auto& [root, coefficient] : others.terms) coefficient *= root.first % common == 0 ? -1 : 1;
  } else {
    const Integer order = value.order();
    std::set<Cyclotomic::Terms> seen;
    for (Integer power = 1; power < order; ++power) {
      if (gcd(power, order) > 1) continue;
      const Cyclotomic image = conjugate(value, power);
      if (seen.insert(image.terms).second && power > 1) others = multiply(others, image);
    }
  }
  return multiply(others, reciprocal(multiply(value, others)));
}

bool CyclotomicArithmetic::is_real(const Cyclotomic& value) {
  return value.order() == 1 || conjugate(value, -1).terms == conjugate(value, 1).terms;
}

}  // namespace safesquares::syntax
