// Counts the work of one evaluation before each step is taken. It reads no clock, so a text that is
// refused on one machine is refused on all.
#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

#include "safesquares/context.hpp"
#include "safesquares/numbers.hpp"

namespace safesquares::syntax {

/// Estimates, in nanoseconds, for operands of so many bits.
double product_work(double bits, double other_bits);
double gcd_work(double bits, double other_bits);

/// One way to settle a value has failed, and another may succeed.
struct Unsettled : std::exception {};

class Budget {
 public:
  /// A longer text gets more, so that reading back a long fraction is never refused.
  Budget(std::string_view quoted, std::size_t text_length, const Context& context);

  /// Each throws `TooLargeError` past its limit. `--force` lifts those on work and terms.
  void spend(double nanoseconds);
  void admit_size(double bits) const;
  void admit_terms(const Integer& terms);
  double seconds_spent() const { return work_ * 1e-9; }

  [[noreturn]] void too_large(std::string_view cause) const;
  [[noreturn]] void undefined(std::string_view cause) const;

 private:
  std::string_view quoted_;
  const Context& context_;
  double max_digits_;
  double max_work_;
  double work_ = 0;
  double terms_ = 0;
};

}  // namespace safesquares::syntax
