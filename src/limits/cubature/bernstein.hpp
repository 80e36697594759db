// The exponent g on one simplex, in Bernstein form, and the bounds that can be read from that form.
#pragma once

#include <cstdint>
#include <vector>

#include "limits/cubature/simplices.hpp"

namespace safesquares::cubature {

/// The monomials of each degree up to a top one in the k + 1 barycentric coordinates. A monomial is the
/// ascending list of its variables, and those of one degree are in lexicographic order.
class Monomials {
 public:
  struct Monomial {
    /// These are its last variable, and the index of the monomial without it.
    int last = 0;
    int parent = 0;
    /// The index of its product with each variable is not set at the top degree.
    std::array<int, max_dimensions + 1> times{};
  };

  Monomials(int k, int degree);

  int k() const { return k_; }
  int degree() const { return static_cast<int>(by_degree_.size()) - 1; }
  const std::vector<Monomial>& of_degree(int degree) const { return by_degree_[degree]; }

 private:
  int k_;
  std::vector<std::vector<Monomial>> by_degree_;
};

/// There is one exact coefficient for each monomial of the top degree.
struct BernsteinForm {
  std::vector<__int128_t> numerators;
  std::vector<__int128_t> denominators;
};

/// Leaves out the exponent's scale. Throws `TooLargeError` if the numbers are too long for 128 bits.
BernsteinForm exponent_on(const Simplex& simplex, const Exponent& exponent);

/// Sets an existing number, which saves an allocation.
void assign_wide(Integer& target, __int128_t value);

/// Bounds are whole multiples of 2^-bound_bits.
inline constexpr int bound_bits = 44;

struct ExponentBounds {
  /// Every coefficient, and so g itself, lies between these.
  std::int64_t least = 0;
  std::int64_t most = 0;
  /// taylor[i][j-1] bounds the j-th derivative of g over j!, anywhere in the simplex, along any vector from
  /// vertex i to the face of the later vertices.
  std::vector<std::vector<std::int64_t>> taylor;
};

ExponentBounds bounds_of(const BernsteinForm& form, const Monomials& monomials);

}  // namespace safesquares::cubature
