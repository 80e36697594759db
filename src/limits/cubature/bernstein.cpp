// All of this is exact arithmetic on machine words, with a check before each sum that could overflow.
#include "limits/cubature/bernstein.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <functional>
#include <numeric>
#include <utility>

#include "base/integers.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

/// An array for each degree, as long as its list of monomials.
using Layers = std::vector<std::vector<std::int64_t>>;

Layers make_layers(const Monomials& monomials) {
  Layers layers;
  for (int degree = 0; degree <= monomials.degree(); ++degree)
    layers.emplace_back(monomials.of_degree(degree).size());
  return layers;
}

/// The sum of factors[t] l_t^degree over some affine forms l_t, where values[i][t] is l_t at vertex i.
struct PowerSum {
  int k = 0;
  int degree = 0;
  std::vector<std::int64_t> factors = {};
  std::array<std::vector<std::int64_t>, max_dimensions + 1> values = {};
};

/// products[degree] holds a monomial's value for each term. Appends the sums for its multiples by variables
/// from `first` on.
template <typename Word>
void append_multiples(const PowerSum& sum, int degree, int first, std::vector<std::vector<Word>>& products,
                      std::vector<__int128_t>& coefficients) {
  const std::vector<Word>& product = products[degree];
  for (int vertex = first; vertex <= sum.k; ++vertex) {
    const std::vector<std::int64_t>& values = sum.values[vertex];
    if (degree + 1 == sum.degree) {
      coefficients.push_back(std::transform_reduce(product.begin(), product.end(), values.begin(), Word{0}));
    } else {
      std::ranges::transform(product, values, products[degree + 1].begin(), std::multiplies{});
      append_multiples(sum, degree + 1, vertex, products, coefficients);
    }
  }
}

/// Two such numbers can be added, with room to spare for the rounding of their estimates.
constexpr double longest_coefficient = 0x1p125;

/// The Bernstein coefficients of a power of an affine form are the monomials in its values at the vertices.
std::vector<__int128_t> bernstein_coefficients(const PowerSum& sum) {
  double bound = 0;
  for (std::size_t term = 0; term < sum.factors.size(); ++term) {
    std::int64_t largest = 0;
    for (int i = 0; i <= sum.k; ++i) largest = std::max(largest, sum.values[i][term]);
    bound += std::abs(static_cast<double>(sum.factors[term])) * std::pow(largest, sum.degree);
  }
  if (bound > longest_coefficient) refuse_long_numbers();
  std::vector<__int128_t> coefficients;
  const auto append_all = [&]<typename Word>(std::vector<Word> factors) {
    std::vector products(sum.degree, factors);
    append_multiples(sum, 0, 0, products, coefficients);
  };
  bound <= 0x1p62 ? append_all(sum.factors)
                  : append_all(std::vector<__int128_t>(sum.factors.begin(), sum.factors.end()));
  return coefficients;
}

/// Adds the terms of the flat's density that do not vanish on the simplex.
void add_density_terms(const Simplex& simplex, const Exponent::Flat& flat, PowerSum& sum) {
  // The density is even, and its positive side has the fewer terms.
  std::int64_t side = 0;
  for (const Point& vertex : simplex) side += scaled_value(flat.form, vertex);
  const std::int64_t sign = side < 0 ? -1 : 1;

  for (const auto& [position, factor] : flat.knots) {
    std::array<std::int64_t, max_dimensions + 1> values{};
    for (int i = 0; i <= sum.k; ++i)
      values[i] = position * simplex[i][0] - sign * scaled_value(flat.form, simplex[i]);
    if (std::ranges::max(values) <= 0) return;
    if (std::ranges::min(values) < 0) throw InternalError("a wall passes through a simplex");
    sum.factors.push_back(factor);
    for (int i = 0; i <= sum.k; ++i) sum.values[i].push_back(values[i]);
  }
}

/// Adds a polynomial of one degree less to the coefficients of this degree. The new coefficient of a monomial
/// is the mean of the old ones without each of its variables, and the factorial in the divisor divides that.
void add_raised(const std::vector<__int128_t>& lower, const Simplex& simplex, int degree,
                std::vector<__int128_t>& coefficients) {
  const Monomials monomials(static_cast<int>(simplex.size()) - 1, degree);
  for (std::size_t index = 0; index < lower.size(); ++index) {
    std::array<int, max_dimensions + 1> powers{};
    for (int below = degree - 1, at = static_cast<int>(index); below > 0; --below) {
      ++powers[monomials.of_degree(below)[at].last];
      at = monomials.of_degree(below)[at].parent;
    }
    for (std::size_t vertex = 0; vertex < simplex.size(); ++vertex) {
      if (std::abs(static_cast<double>(lower[index])) * static_cast<double>(simplex[vertex][0] * degree) >
          longest_coefficient)
        refuse_long_numbers();
      coefficients[monomials.of_degree(degree - 1)[index].times[vertex]] +=
          lower[index] * simplex[vertex][0] * (powers[vertex] + 1);
    }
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
    std::int64_t most = largest[monomials.degree() - degree];
    for (const Monomials::Monomial& monomial : monomials.of_degree(degree - 1)) {
      *difference = above[monomial.times[vertex]] - above[monomial.times[base]];
      most = std::max(most, std::abs(*difference++));
    }
    largest[monomials.degree() - degree] = most;
    take_differences(monomials, degree - 1, base, vertex, layers, largest);
  }
}

}  // namespace

Monomials::Monomials(int k, int degree) : k_(k), by_degree_(degree + 1) {
  by_degree_[0].emplace_back();
  for (int below = 0; below < degree; ++below) {
    std::vector<Monomial>& layer = by_degree_[below];
    std::vector<Monomial>& next = by_degree_[below + 1];
    for (std::size_t index = 0; index < layer.size(); ++index) {
      Monomial& monomial = layer[index];
      for (int variable = 0; variable < monomial.last; ++variable) {
        const int earlier = by_degree_[below - 1][monomial.parent].times[variable];
        monomial.times[variable] = layer[earlier].times[monomial.last];
      }
      for (int variable = monomial.last; variable <= k; ++variable) {
        monomial.times[variable] = static_cast<int>(next.size());
        next.push_back({.last = variable, .parent = static_cast<int>(index)});
      }
    }
  }
}

BernsteinForm exponent_on(const Simplex& simplex, const Exponent& exponent) {
  const auto k = static_cast<int>(exponent.sides.size());
  BernsteinForm form;
  auto flat = exponent.flats.begin();
  for (int degree = flat->degree; degree <= exponent.degree(); ++degree) {
    PowerSum sum{k, degree};
    for (; flat != exponent.flats.end() && flat->degree == degree; ++flat)
      add_density_terms(simplex, *flat, sum);
    const std::vector<__int128_t> lower = std::exchange(form.numerators, bernstein_coefficients(sum));
    if (!lower.empty()) add_raised(lower, simplex, degree, form.numerators);
  }
  const Integer divisor = factorial(exponent.degree()) * exponent.divisor;
  if (bit_length(divisor) > 62) refuse_long_numbers();
  PowerSum scale{k, exponent.degree(), {to_int64(divisor)}};
  for (int i = 0; i <= k; ++i) scale.values[i] = {simplex[i][0]};
  form.denominators = bernstein_coefficients(scale);
  return form;
}

void assign_wide(Integer& target, __int128_t value) {
  if (value == static_cast<std::int64_t>(value)) {
    target = static_cast<std::int64_t>(value);
  } else {
    target = from_128_bits(value);
  }
}

ExponentBounds bounds_of(const BernsteinForm& form, const Monomials& monomials) {
  const int degree = monomials.degree();
  Layers layers = make_layers(monomials);
  std::vector<std::int64_t>& floors = layers.back();
  for (std::size_t i = 0; i < floors.size(); ++i) {
    const __int128_t top = form.numerators[i];
    const __int128_t bottom = form.denominators[i];
    // In this range the division rounds down, and no difference overflows.
    if (top < 0 || top >> 8 >= bottom) throw InternalError("a Bernstein coefficient is out of range");
    const __int128_t scaled = top >> (126 - bound_bits) == 0
                                  ? (top << bound_bits) / bottom
                                  : to_int64((from_128_bits(top) << bound_bits) / from_128_bits(bottom));
    floors[i] = static_cast<std::int64_t>(scaled);
  }

  ExponentBounds bounds{
      .least = std::ranges::min(floors), .most = std::ranges::max(floors) + 1, .taylor = {}};
  for (int base = 0; base < monomials.k(); ++base) {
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
