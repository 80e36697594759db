// Lattices of whole vectors in machine words. Every operation throws `TooLargeError` before it would
// overflow.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace safesquares::formulas {

using Vector = std::vector<std::int64_t>;

[[noreturn]] void refuse_long_steps();

/// sum + left x right. The result is below 2^61 in size, so a few such can be added or negated.
inline std::int64_t multiply_add(std::int64_t sum, std::int64_t left, std::int64_t right) {
  constexpr std::int64_t limit = std::int64_t{1} << 61U;
  std::int64_t result = 0;
  if (__builtin_mul_overflow(left, right, &result) || __builtin_add_overflow(sum, result, &result) ||
      result >= limit || result <= -limit)
    refuse_long_steps();
  return result;
}

inline std::int64_t dot(std::span<const std::int64_t> left, std::span<const std::int64_t> right) {
  std::int64_t sum = 0;
  for (std::size_t at = 0; at < left.size(); ++at) sum = multiply_add(sum, left[at], right[at]);
  return sum;
}

/// Rounds down. The divisor must be positive.
inline std::int64_t floor_quotient(std::int64_t dividend, std::int64_t divisor) {
  return dividend / divisor - (dividend % divisor < 0 ? 1 : 0);
}

/// Held as rows in Hermite's normal form, so equal lattices compare equal.
class Lattice {
 public:
  /// The one that the rows generate, which stand one after the other.
  Lattice(std::size_t width, Vector rows);
  /// All whole vectors.
  static Lattice whole(std::size_t width);

  std::size_t width() const { return width_; }
  std::size_t rank() const { return entries_.size() / width_; }
  const Vector& entries() const { return entries_; }
  std::span<const std::int64_t> row(std::size_t index) const {
    return std::span(entries_).subspan(index * width_, width_);
  }

  /// The vectors whose product with the form is a multiple of the modulus, which may be 0.
  Lattice kernel(std::span<const std::int64_t> form, std::int64_t modulus) const;
  /// With one more generator.
  Lattice with(std::span<const std::int64_t> generator) const;

  friend bool operator<(const Lattice& left, const Lattice& right) { return left.entries_ < right.entries_; }

 private:
  std::size_t width_;
  Vector entries_;
};

/// An equation, factor x = constant, in an unknown of its own.
struct LoneEquation {
  std::int64_t factor;
  std::int64_t constant;
};

/// Takes independent rows (a, c), each for the equation a.x + c = 0, and separates the unknowns by a change
/// of basis. Modulo any n, the result has as many solutions.
std::vector<LoneEquation> separated(const Lattice& equations);

}  // namespace safesquares::formulas
