#include "safesquares/decimal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <ostream>
#include <utility>

#include "base/integers.hpp"
#include "base/value.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

Decimal::Decimal(bool negative, std::string digits, std::int64_t exponent) {
  if (digits == "0") return;
  if (digits.empty() || digits.front() == '0' ||
      digits.find_first_not_of("0123456789") != std::string::npos) {
    throw InputError("a decimal's digits must be 0..9, and start with 1..9");
  }
  negative_ = negative;
  digits_ = std::move(digits);
  exponent_ = exponent;
}

std::string Decimal::str() const {
  const std::string sign = negative_ ? "-" : "";
  const auto length = static_cast<std::int64_t>(digits_.size());
  const auto with_point_after = [&](std::size_t whole) {
    return whole == digits_.size() ? digits_ : digits_.substr(0, whole) + '.' + digits_.substr(whole);
  };
  if (exponent_ < -6 || exponent_ >= length)
    return fmt::format("{}{}e{}", sign, with_point_after(1), exponent_);
  if (exponent_ < 0)
    return sign + "0." + std::string(static_cast<std::size_t>(-exponent_ - 1), '0') + digits_;
  return sign + with_point_after(static_cast<std::size_t>(exponent_) + 1);
}

double Decimal::to_double() const {
  // Written without a point, so that the locale cannot matter.
  const std::int64_t scale =
      std::clamp<std::int64_t>(exponent_, -9999, 9999) + 1 - static_cast<std::int64_t>(digits_.size());
  return std::strtod(fmt::format("{}{}e{}", negative_ ? "-" : "", digits_, scale).c_str(), nullptr);
}

Decimal to_decimal(const Rational& value, int digits) {
  check_digits(digits);
  if (value.is_zero()) return {};
  Integer top = abs(numerator(value));
  Integer bottom = denominator(value);
  const auto length = [](const Integer& x) { return static_cast<std::int64_t>(mpz_sizeinbase(raw(x), 10)); };
  // Each length may be one too many; this shift leaves at least one digit beyond those asked for.
  const std::int64_t shift = digits + 3 - length(top) + length(bottom);
  (shift >= 0 ? top : bottom) *= power(10, static_cast<std::uint64_t>(std::abs(shift)));
  Integer quotient;
  Integer remainder;
  mpz_tdiv_qr(raw(quotient), raw(remainder), raw(top), raw(bottom));

  std::string text = to_text(quotient);
  std::int64_t exponent = static_cast<std::int64_t>(text.size()) - 1 - shift;
  const auto kept = static_cast<std::size_t>(digits);
  const bool tie =
      text[kept] == '5' && remainder.is_zero() && text.find_first_not_of('0', kept + 1) == std::string::npos;
  const bool round_up = tie ? (text[kept - 1] - '0') % 2 == 1 : text[kept] >= '5';
  text.resize(kept);
  if (round_up) {
    const std::size_t last = text.find_last_not_of('9');
    std::fill(text.begin() + static_cast<std::ptrdiff_t>(last + 1), text.end(), '0');
    if (last == std::string::npos) {
      text.front() = '1';
      ++exponent;
    } else {
      ++text[last];
    }
  }
  return {value.sign() < 0, std::move(text), exponent};
}

std::ostream& operator<<(std::ostream& out, const Decimal& value) { return out << value.str(); }

}  // namespace safesquares
