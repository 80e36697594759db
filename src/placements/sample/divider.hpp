// Division by a number that stays the same, which a multiplication does several times faster.
#pragma once

#include <cstdint>

namespace safesquares {

class Divider {
 public:
  struct Result {
    std::uint64_t quotient;
    std::uint64_t remainder;
  };

  explicit Divider(std::uint64_t divisor) : divisor_(divisor), reciprocal_(~std::uint64_t{0} / divisor) {}

  /// The number is below 2^63. Rounding the reciprocal down leaves the estimate at most 1 too small, and
  /// rarely so.
  [[gnu::always_inline]] Result operator()(std::uint64_t number) const {
    const auto quotient =
        static_cast<std::uint64_t>(static_cast<__uint128_t>(number + 1) * reciprocal_ >> 64U);
    const std::uint64_t remainder = number - quotient * divisor_;
    if (remainder >= divisor_) [[unlikely]]
      return {quotient + 1, remainder - divisor_};
    return {quotient, remainder};
  }

 private:
  std::uint64_t divisor_;
  std::uint64_t reciprocal_;
};

}  // namespace safesquares
