// All of this is exact arithmetic on machine words, with a check before each sum that could overflow.
#include "limits/cubature/bernstein.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numeric>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

/// An array for each degree, as long as its list of monomials.
using Layers = std::vector<std::vector<std::int64_t>>;

Layers make_layers(const Monomials& monomials) {
  Layers layers;
  for (int degree = 0; degree < monomials.k(); ++degree)
    layers.emplace_back(monomials.of_degree(degree).size());
  return layers;
}

/// The sum of factors[t] l_t^(k-1) over some affine forms l_t, where values[i][t] is l_t at vertex i.
struct PowerSum {
  std::vector<std::int64_t> factors;
  std::array<std::vector<std::int64_t>, max_dimensions + 1> values;
};

/// products[degree] holds a monomial's value for each term. Appends the sums for its multiples by variables
/// from `first` on.
void append_multiples(const PowerSum& sum, int degree, int first, Layers& products,
                      std::vector<std::int64_t>& coefficients) {
  const int k = static_cast<int>(products.size()) + 1;
  const std::vector<std::int64_t>& product = products[degree];
  for (int vertex = first; vertex <= k; ++vertex) {
    const std::vector<std::int64_t>& values = sum.values[vertex];
    if (degree + 2 == k) {
      coefficients.push_back(
          std::transform_reduce(product.begin(), product.end(), values.begin(), std::int64_t{0}));
    } else {
      std::ranges::transform(product, values, products[degree + 1].begin(), std::multiplies{});
      append_multiples(sum, degree + 1, vertex, products, coefficients);
    }
  }
}

void check_fits_word(double bound) {
  if (bound > 0x1p62) throw TooLargeError("the box's proportions are too large for the cubature");
}

/// The Bernstein coefficients of a power of an affine form are the monomials in its values at the vertices.
std::vector<std::int64_t> bernstein_coefficients(const PowerSum& sum, int k) {
  double bound = 0;
  for (std::size_t term = 0; term < sum.factors.size(); ++term) {
    std::int64_t largest = 0;
    for (int i = 0; i <= k; ++i) largest = std::max(largest, sum.values[i][term]);
    bound += std::abs(static_cast<double>(sum.factors[term])) * std::pow(largest, k - 1);
  }
  check_fits_word(bound);
  Layers products(k - 1, sum.factors);
  std::vector<std::int64_t> coefficients;
  append_multiples(sum, 0, 0, products, coefficients);
  return coefficients;
}

/// Adds the terms of f(s.u) that do not vanish on the simplex.
void add_density_terms(const Simplex& simplex, const AffineForm& diagonal, const std::vector<Knot>& knots,
                       PowerSum& sum) {
  const int k = static_cast<int>(simplex.size()) - 1;
  // f is even, and its positive side has the fewer terms.
  std::int64_t side = 0;
  for (const Point& vertex : simplex) side += scaled_value(diagonal, vertex);
  const std::int64_t sign = side < 0 ? -1 : 1;

  for (const auto& [position, factor] : knots) {
    std::array<std::int64_t, max_dimensions + 1> values{};
    for (int i = 0; i <= k; ++i)
      values[i] = position * simplex[i][0] - sign * scaled_value(diagonal, simplex[i]);
    if (std::ranges::max(values) <= 0) return;
    if (std::ranges::min(values) < 0) throw InternalError("a wall passes through a simplex");
    sum.factors.push_back(factor);
    for (int i = 0; i <= k; ++i) sum.values[i].push_back(values[i]);
  }
}

/// Takes every further difference from vertex `base` to a vertex from `first` on, and notes the largest of
/// each order.
void take_differences(const Monomials& monomials, int degree, int base, int first, Layers& layers,
                      std::vector<std::int64_t>& largest) {
  if (degree == 0) return;
  const std::int64_t* above = layers[degree].data();
  for (int vertex = first; vertex <= monomials.k(); ++vertex) {
    std::int64_t* difference = layers[degree - 1].data();
    std::int64_t most = largest[monomials.k() - 1 - degree];
    for (const Monomials::Monomial& monomial : monomials.of_degree(degree - 1)) {
      *difference = above[monomial.times[vertex]] - above[monomial.times[base]];
      most = std::max(most, std::abs(*difference++));
    }
    largest[monomials.k() - 1 - degree] = most;
    take_differences(monomials, degree - 1, base, vertex, layers, largest);
  }
}

}  // namespace

Monomials::Monomials(int k) : by_degree_(k) {
  by_degree_[0].emplace_back();
  for (int degree = 0; degree + 1 < k; ++degree) {
    std::vector<Monomial>& layer = by_degree_[degree];
    std::vector<Monomial>& next = by_degree_[degree + 1];
    for (std::size_t index = 0; index < layer.size(); ++index) {
      Monomial& monomial = layer[index];
      for (int variable = 0; variable < monomial.last; ++variable) {
        const int earlier = by_degree_[degree - 1][monomial.parent].times[variable];
        monomial.times[variable] = layer[earlier].times[monomial.last];
      }
      for (int variable = monomial.last; variable <= k; ++variable) {
        monomial.times[variable] = static_cast<int>(next.size());
        next.push_back({.last = variable, .parent = static_cast<int>(index)});
      }
    }
  }
}

BernsteinForm exponent_on(const Simplex& simplex, const Sides& sides) {
  const int k = static_cast<int>(sides.size());
  const std::vector<Knot> knots = density_knots(sides);
  PowerSum exponent;
  for (const AffineForm& diagonal : diagonal_forms(k)) add_density_terms(simplex, diagonal, knots, exponent);

  Integer divisor = factorial(k - 1) << (k - 1);
  for (const std::int64_t side : sides) divisor *= side;
  check_fits_word(approximate(divisor));
  PowerSum scale{.factors = {to_int64(divisor)}, .values = {}};
  for (int i = 0; i <= k; ++i) scale.values[i] = {simplex[i][0]};
  return {.numerators = bernstein_coefficients(exponent, k),
          .denominators = bernstein_coefficients(scale, k)};
}

ExponentBounds bounds_of(const BernsteinForm& form, const Monomials& monomials) {
  const int degree = monomials.k() - 1;
  Layers layers = make_layers(monomials);
  std::vector<std::int64_t>& floors = layers.back();
  for (std::size_t i = 0; i < floors.size(); ++i) {
    const __int128_t scaled = (__int128_t{form.numerators[i]} << bound_bits) / form.denominators[i];
    // In this range the division rounds down, and no difference overflows.
    if (form.numerators[i] < 0 || scaled >> (bound_bits + 8) != 0) {
      throw InternalError("a Bernstein coefficient is out of range");
    }
    floors[i] = static_cast<std::int64_t>(scaled);
  }

  ExponentBounds bounds{
      .least = std::ranges::min(floors), .most = std::ranges::max(floors) + 1, .taylor = {}};
  for (int base = 0; base <= degree; ++base) {
    std::vector<std::int64_t> largest(degree);
    take_differences(monomials, degree, base, base + 1, layers, largest);
    std::int64_t choices = 1;
    for (int j = 1; j <= degree; ++j) {
      choices = choices * (degree - j + 1) / j;
      // Rounding the coefficients down moved a j-th difference by less than 2^j.
      largest[j - 1] = choices * (largest[j - 1] + (std::int64_t{1} << j));
    }
    bounds.taylor.push_back(std::move(largest));
  }
  return bounds;
}

}  // namespace safesquares::cubature
