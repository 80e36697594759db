// Checked conversions, and the GMP operations that Boost lacks or gets wrong.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares {

inline mpz_ptr raw(Integer& value) { return value.backend().data(); }
inline mpz_srcptr raw(const Integer& value) { return value.backend().data(); }
inline mpq_ptr raw(Rational& value) { return value.backend().data(); }
inline mpq_srcptr raw(const Rational& value) { return value.backend().data(); }

/// Returns nothing if the value does not fit.
std::optional<std::int64_t> as_int64(const Integer& value);
/// Converts a value that a plan has already bounded. Throws `TooLargeError` when one does not fit after all.
std::int64_t to_int64(const Integer& value);
/// Boost 1.74 makes no `Integer` from 128 bits.
Integer from_128_bits(__uint128_t value);
Integer from_128_bits(__int128_t value);
/// The nearest double, for estimates. It saturates at +-1e300.
double approximate(const Integer& value);
/// The bits of the absolute value; zero has none.
std::size_t bit_length(const Integer& value);
/// The bits of the numerator and the denominator together.
std::size_t length_in_bits(const Rational& value);

/// Reads decimal digits with an optional sign, so "010" is ten. Returns nothing for any other text.
std::optional<Integer> parse_integer(std::string_view text);

/// The caller bounds the size of the result.
Integer power(const Integer& base, std::uint64_t exponent);
Rational fraction_power(const Rational& base, std::uint64_t exponent);
Integer factorial(std::uint64_t n);
/// C(n, r) for n >= 0; zero for r < 0 or r > n. The caller bounds the size of the result.
Integer binomial(const Integer& n, const Integer& r);
/// top (top-1) ... (top-count+1), by a product tree.
Integer falling_factorial(const Integer& top, std::uint64_t count);
Integer falling_factorial(const Integer& top, std::uint64_t count, const Context& context);

/// Reduces to lowest terms. Throws `InputError` for a zero denominator.
Rational fraction(Integer numerator, Integer denominator);
/// Skips the gcd: the parts must be coprime, and the denominator positive.
Rational coprime_fraction(Integer numerator, Integer denominator);
Integer floor_of(const Rational& value);
Integer ceil_of(const Rational& value);
bool is_whole(const Rational& value);

std::string to_text(const Integer& value);
/// Writes "5/21" or "3". It converts long fractions on the context's threads.
std::string to_text(const Rational& value, const Context& context);
/// Writes a number for a message: whole up to 30 digits, and else as "1.2e45".
std::string brief(const Integer& value);

}  // namespace safesquares
