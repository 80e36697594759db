#include "base/integers.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "base/parallel.hpp"
#include "safesquares/decimal.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

static_assert(GMP_NUMB_BITS == 64 && sizeof(long) == 8, "a 64-bit platform with 64-bit long is required");

/// Below this many bits, a task is over before a second thread could start on it.
constexpr std::size_t bits_worth_a_thread = 200'000;

Integer falling_words(std::uint64_t top, std::uint64_t count) {
  if (count > 32) return falling_words(top, count / 2) * falling_words(top - count / 2, count - count / 2);
  Integer product;
  mpz_realloc2(raw(product), 64 * (count + 1));
  product = 1;
  std::uint64_t word = 1;
  for (std::uint64_t index = 0; index < count; ++index) {
    std::uint64_t next = 0;
    if (__builtin_mul_overflow(word, top - index, &next)) {
      product *= word;
      next = top - index;
    }
    word = next;
  }
  product *= word;
  return product;
}

}  // namespace

std::optional<std::int64_t> as_int64(const Integer& value) {
  if (mpz_fits_slong_p(raw(value)) == 0) return std::nullopt;
  return mpz_get_si(raw(value));
}

std::int64_t to_int64(const Integer& value) {
  if (const auto word = as_int64(value)) return *word;
  throw TooLargeError(brief(value) + " is too large for this method; use a smaller value");
}

Integer from_128_bits(__uint128_t value) {
  return (Integer(static_cast<std::uint64_t>(value >> 64U)) << 64) + static_cast<std::uint64_t>(value);
}

Integer from_128_bits(__int128_t value) {
  const auto low = static_cast<std::int64_t>(value);
  if (low == value) return low;
  const auto bits = static_cast<__uint128_t>(value);
  return value < 0 ? -from_128_bits(-bits) : from_128_bits(bits);
}

double approximate(const Integer& value) {
  return bit_length(value) > 996 ? value.sign() * 1e300 : mpz_get_d(raw(value));
}

std::size_t bit_length(const Integer& value) { return value.is_zero() ? 0 : mpz_sizeinbase(raw(value), 2); }

std::size_t length_in_bits(const Rational& value) {
  return mpz_sizeinbase(mpq_numref(raw(value)), 2) + mpz_sizeinbase(mpq_denref(raw(value)), 2);
}

std::optional<Integer> parse_integer(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.empty() || !std::ranges::all_of(text, [](char c) { return c >= '0' && c <= '9'; }))
    return std::nullopt;
  Integer value;
  mpz_set_str(raw(value), std::string(text).c_str(), 10);
  if (negative) mpz_neg(raw(value), raw(value));
  return value;
}

Integer power(const Integer& base, std::uint64_t exponent) {
  Integer result;
  mpz_pow_ui(raw(result), raw(base), exponent);
  return result;
}

Rational fraction_power(const Rational& base, std::uint64_t exponent) {
  return coprime_fraction(power(numerator(base), exponent), power(denominator(base), exponent));
}

Integer factorial(std::uint64_t n) {
  Integer result;
  mpz_fac_ui(raw(result), n);
  return result;
}

Integer binomial(const Integer& n, const Integer& r) {
  if (r < 0 || r > n) return 0;
  const auto count = static_cast<std::uint64_t>(to_int64(std::min(r, n - r)));
  Integer result;
  // Between these two cases, GMP's own routine takes quadratic time.
  if (const auto word = as_int64(n);
      word && (count < 1000 || count > static_cast<std::uint64_t>(*word) / 16)) {
    mpz_bin_uiui(raw(result), static_cast<std::uint64_t>(*word), count);
  } else {
    mpz_divexact(raw(result), raw(falling_factorial(n, count)), raw(factorial(count)));
  }
  return result;
}

Integer falling_factorial(const Integer& top, std::uint64_t count) {
  if (count == 0) return 1;
  if (top >= 0 && top < count) return 0;
  if (mpz_fits_ulong_p(raw(top)) != 0) return falling_words(mpz_get_ui(raw(top)), count);
  if (count == 1) return top;
  return falling_factorial(top, count / 2) * falling_factorial(top - count / 2, count - count / 2);
}

Integer falling_factorial(const Integer& top, std::uint64_t count, const Context& context) {
  if (count < 2 || (top >= 0 && top < count) || count < bits_worth_a_thread / (bit_length(top) + 1)) {
    return falling_factorial(top, count);
  }
  Integer high;
  Integer low;
  parallel_invoke(context, {[&] { high = falling_factorial(top, count / 2, context); },
                            [&] { low = falling_factorial(top - count / 2, count - count / 2, context); }});
  return high * low;
}

Rational fraction(Integer numerator, Integer denominator) {
  if (denominator.is_zero()) throw InputError("division by zero");
  Rational value = coprime_fraction(std::move(numerator), std::move(denominator));
  mpq_canonicalize(raw(value));
  return value;
}

Rational coprime_fraction(Integer numerator, Integer denominator) {
  Rational value;
  mpz_swap(mpq_numref(raw(value)), raw(numerator));
  mpz_swap(mpq_denref(raw(value)), raw(denominator));
  return value;
}

Integer floor_of(const Rational& value) {
  Integer result;
  mpz_fdiv_q(raw(result), mpq_numref(raw(value)), mpq_denref(raw(value)));
  return result;
}

Integer ceil_of(const Rational& value) { return -floor_of(-value); }

bool is_whole(const Rational& value) { return mpz_cmp_ui(mpq_denref(raw(value)), 1) == 0; }

namespace {

std::string digits_of(mpz_srcptr value) {
  std::string text(mpz_sizeinbase(value, 10) + 2, '\0');
  mpz_get_str(text.data(), 10, value);
  text.resize(std::strlen(text.c_str()));
  return text;
}

}  // namespace

std::string to_text(const Integer& value) {
  if (const auto word = as_int64(value)) return std::to_string(*word);
  return digits_of(raw(value));
}

std::string to_text(const Rational& value, const Context& context) {
  const mpz_srcptr top = mpq_numref(raw(value));
  const mpz_srcptr bottom = mpq_denref(raw(value));
  if (is_whole(value)) return digits_of(top);
  if (mpz_sizeinbase(top, 2) < bits_worth_a_thread) return digits_of(top) + '/' + digits_of(bottom);
  std::string top_text;
  std::string bottom_text;
  parallel_invoke(context, {[&] { top_text = digits_of(top); }, [&] { bottom_text = digits_of(bottom); }});
  top_text.reserve(top_text.size() + 1 + bottom_text.size());
  top_text += '/';
  top_text += bottom_text;
  return top_text;
}

std::string brief(const Integer& value) {
  static const Integer too_long = power(10, 30);
  return abs(value) < too_long ? to_text(value) : to_decimal(Rational(value), 2).str();
}

}  // namespace safesquares
