// Factors modulo one large prime (Cantor and Zassenhaus) suggest factors over the fractions, and exact
// division confirms them.
#include "formulas/factors.hpp"

#include <algorithm>
#include <cstdint>
#include <optional>

#include "base/integers.hpp"

namespace safesquares::formulas {
namespace {

constexpr std::uint64_t factoring_prime = (std::uint64_t{1} << 61U) - 1;
/// How many modular factors one true factor may be made of, and how many such products are tried.
constexpr std::size_t most_joined_factors = 4;
constexpr int most_factor_trials = 20'000;

/// A polynomial modulo the prime, from its constant term up, and without leading zeros.
using Residues = std::vector<std::uint64_t>;

std::uint64_t product_mod(std::uint64_t left, std::uint64_t right, std::uint64_t addend = 0) {
  __extension__ using Wide = unsigned __int128;
  const Wide wide = Wide{left} * right + addend;
  const std::uint64_t folded =
      (static_cast<std::uint64_t>(wide) & factoring_prime) + static_cast<std::uint64_t>(wide >> 61U);
  return folded >= factoring_prime ? folded - factoring_prime : folded;
}

Residues trimmed(Residues f) {
  while (!f.empty() && f.back() == 0) f.pop_back();
  return f;
}

Residues made_monic(Residues f) {
  f = trimmed(std::move(f));
  if (f.empty()) return f;
  const auto inverse = static_cast<std::uint64_t>(
      powm(Integer(f.back()), Integer(factoring_prime - 2), Integer(factoring_prime)));
  for (std::uint64_t& coefficient : f) coefficient = product_mod(coefficient, inverse);
  return f;
}

/// Returns the quotient, and leaves the remainder in `f`.
Residues divide_mod(Residues& f, const Residues& monic) {
  Residues quotient(std::max(f.size() + 1, monic.size()) - monic.size());
  for (std::size_t shift = quotient.size(); shift-- > 0; f.pop_back()) {
    quotient[shift] = f.back();
    for (std::size_t at = 0; at + 1 < monic.size(); ++at)
      f[shift + at] = product_mod(factoring_prime - f.back(), monic[at], f[shift + at]);
  }
  f = trimmed(std::move(f));
  return quotient;
}

Residues quotient_mod(Residues f, const Residues& monic) { return divide_mod(f, monic); }

Residues times_mod(const Residues& left, const Residues& right) {
  Residues product(left.size() + right.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    for (std::size_t j = 0; j < right.size(); ++j)
      product[i + j] = product_mod(left[i], right[j], product[i + j]);
  }
  return trimmed(std::move(product));
}

Residues power_mod(const Residues& base, const Integer& exponent, const Residues& modulus) {
  Residues result{1};
  for (std::size_t bit = bit_length(exponent); bit-- > 0;) {
    result = times_mod(result, result);
    if (mpz_tstbit(raw(exponent), bit) != 0) result = times_mod(result, base);
    divide_mod(result, modulus);
  }
  return result;
}

Residues gcd_mod(Residues monic, Residues other) {
  while (!(other = made_monic(std::move(other))).empty()) {
    divide_mod(monic, other);
    std::swap(monic, other);
  }
  return monic;
}

/// f - x^degree.
Residues less_power(Residues f, std::size_t degree) {
  f.resize(std::max(f.size(), degree + 1));
  f[degree] = (f[degree] + factoring_prime - 1) % factoring_prime;
  return f;
}

/// `f` is a product of different irreducible factors of this degree.
void split_equal_degrees(const Residues& f, std::size_t degree, std::vector<Residues>& factors) {
  constexpr std::uint64_t most_shifts = 64;
  if (f.size() == degree + 1) return factors.push_back(f);
  const Integer half = power(factoring_prime, degree) / 2;
  for (std::uint64_t shift = 1; shift <= most_shifts && f.size() > 1; ++shift) {
    const Residues part = gcd_mod(f, less_power(power_mod({shift, 1}, half, f), 0));
    if (part.size() == 1 || part.size() == f.size()) continue;
    split_equal_degrees(part, degree, factors);
    return split_equal_degrees(quotient_mod(f, part), degree, factors);
  }
}

/// Those of low degree, each once.
std::vector<Residues> modular_factors(const Polynomial& whole, const Context& context) {
  Residues f;
  for (const Rational& coefficient : whole.data())
    f.push_back(mpz_fdiv_ui(mpq_numref(raw(coefficient)), factoring_prime));
  f = made_monic(std::move(f));
  Residues derivative;
  for (std::size_t at = 1; at < f.size(); ++at) derivative.push_back(product_mod(f[at], at));
  f = quotient_mod(f, gcd_mod(f, derivative));

  const std::size_t highest_degree = f.size() <= 64 ? 8 : 2;
  std::vector<Residues> factors;
  Residues frobenius{0, 1};
  for (std::size_t degree = 1; degree <= highest_degree && f.size() > 1; ++degree) {
    context.throw_if_stopped();
    if (f.size() <= 2 * degree) {
      factors.push_back(f);
      break;
    }
    frobenius = power_mod(frobenius, factoring_prime, f);
    const Residues part = gcd_mod(f, less_power(frobenius, 1));
    split_equal_degrees(part, degree, factors);
    f = quotient_mod(f, part);
  }
  return factors;
}

/// The polynomial with these residues whose coefficients are small fractions, by Euclid's algorithm.
std::optional<Polynomial> with_small_fractions(const Residues& f) {
  constexpr std::int64_t largest_top = std::int64_t{1} << 40U;
  constexpr std::int64_t largest_bottom = std::int64_t{1} << 12U;
  std::vector<Rational> coefficients;
  for (const std::uint64_t residue : f) {
    std::pair<std::int64_t, std::int64_t> before{factoring_prime, 0};
    std::pair<std::int64_t, std::int64_t> now{residue, 1};
    while (now.first > largest_top) {
      const std::int64_t times = before.first / now.first;
      before = std::exchange(now, {before.first - times * now.first, before.second - times * now.second});
    }
    if (now.second > largest_bottom || now.second < -largest_bottom) return std::nullopt;
    coefficients.push_back(fraction(now.first, now.second));
  }
  return Polynomial(coefficients.begin(), coefficients.end());
}

/// Divides by the number that leaves coprime whole coefficients and a positive leading one; returns it.
Rational take_content(Polynomial& polynomial) {
  Integer top = 0;
  Integer bottom = 1;
  for (const Rational& coefficient : polynomial.data()) {
    top = gcd(top, numerator(coefficient));
    bottom = lcm(bottom, denominator(coefficient));
  }
  Rational content = fraction(polynomial.data().back() < 0 ? -top : top, bottom);
  polynomial /= content;
  return content;
}

void add_power(Factors& factors, const Polynomial& base) {
  // Among equal degrees: n, n - 1, n + 1, n - 2, 2n - 1.
  const auto key = [](const Polynomial& f) {
    std::vector<Rational> numbers{Rational(f.size())};
    for (std::size_t at = f.size(); at-- > 0;) numbers.insert(numbers.end(), {abs(f[at]), f[at]});
    return numbers;
  };
  const auto place = std::ranges::find_if(
      factors.powers, [&, own = key(base)](const auto& entry) { return key(entry.first) >= own; });
  if (place != factors.powers.end() && place->first == base) {
    ++place->second;
  } else {
    factors.powers.emplace(place, base, 1);
  }
}

/// Takes factors out of a polynomial that has no content.
class FactorSearch {
 public:
  FactorSearch(Polynomial whole, Factors& found, const Context& context)
      : rest_(std::move(whole)), found_(&found), modular_(modular_factors(rest_, context)) {}

  Polynomial rest_after_search() {
    for (std::size_t count = 1; count <= most_joined_factors; ++count) join({1}, 0, count);
    return rest_;
  }

 private:
  /// Tries the product times `count` more modular factors. Those that make a true factor are emptied.
  bool join(const Residues& product, std::size_t first, std::size_t count) {
    if (count == 0) return divide_out(product);
    for (std::size_t at = first; at < modular_.size() && trials_ < most_factor_trials; ++at) {
      if (modular_[at].empty() || !join(times_mod(product, modular_[at]), at + 1, count - 1)) continue;
      modular_[at].clear();
      if (product.size() > 1) return true;
    }
    return false;
  }

  bool divide_out(const Residues& candidate) {
    ++trials_;
    std::optional<Polynomial> factor = with_small_fractions(candidate);
    if (!factor) return false;
    take_content(*factor);
    for (bool divided = false;; divided = true) {
      auto [quotient, remainder] = quotient_remainder(rest_, *factor);
      if (!remainder.is_zero()) return divided;
      rest_ = std::move(quotient);
      add_power(*found_, *factor);
    }
  }

  Polynomial rest_;
  Factors* found_;
  std::vector<Residues> modular_;
  int trials_ = 0;
};

}  // namespace

void Factors::multiply(Polynomial polynomial, const Context& context) {
  constant *= take_content(polynomial);
  if (polynomial.size() > 2)
    polynomial = FactorSearch(std::move(polynomial), *this, context).rest_after_search();
  if (polynomial.size() > 1) add_power(*this, polynomial);
}

Polynomial common_factor(Polynomial left, Polynomial right) {
  while (!right.is_zero()) left = std::exchange(right, left % right);
  return left / left.data().back();
}

}  // namespace safesquares::formulas
