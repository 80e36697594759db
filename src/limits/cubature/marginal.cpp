// The cells of the chamber are sliced at every value that the form has at a corner, so each simplex has its
// vertices on two levels. The share t of the way between them is then a sum of barycentric coordinates, and
// by Dirichlet's integral a monomial in those becomes a multiple of t^p (1-t)^q.
#include "limits/cubature/marginal.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/polynomial.hpp"
#include "limits/cubature/bernstein.hpp"

namespace safesquares::cubature {
namespace {

/// The coefficients of a polynomial, from the constant term up.
using Coefficients = std::vector<Interval>;
using Powers = std::array<std::size_t, 4>;

/// A homogeneous polynomial in the four barycentric coordinates. Each coefficient is held times the
/// factorials of its powers, as Dirichlet's integral wants it.
class BarycentricPolynomial {
 public:
  explicit BarycentricPolynomial(std::size_t degree)
      : degree_(degree), coefficients_((degree + 1) * (degree + 2) * (degree + 3) / 6) {}

  Integer& operator[](const Powers& a) {
    const std::size_t three = a[0] + a[1] + a[2];
    const std::size_t two = a[0] + a[1];
    return coefficients_[three * (three + 1) * (three + 2) / 6 + two * (two + 1) / 2 + a[0]];
  }

  template <typename Visit>
  void for_each_term(Visit visit) const {
    auto coefficient = coefficients_.begin();
    for (std::size_t three = 0; three <= degree_; ++three) {
      for (std::size_t two = 0; two <= three; ++two) {
        for (std::size_t one = 0; one <= two; ++one)
          visit(Powers{one, two - one, three - two, degree_ - three}, *coefficient++);
      }
    }
  }

  /// The quadratic's coefficients are in the order of `Monomials`.
  BarycentricPolynomial times(const std::vector<Integer>& quadratic) const {
    BarycentricPolynomial product(degree_ + 2);
    Integer factor;
    for_each_term([&](Powers a, const Integer& coefficient) {
      auto entry = quadratic.begin();
      for (std::size_t i = 0; i < a.size(); --a[i++]) {
        const std::size_t first = ++a[i];
        for (std::size_t j = i; j < a.size(); --a[j++]) {
          mpz_mul_ui(raw(factor), raw(*entry++), first * ++a[j] * (i == j ? 1 : 2));
          mpz_addmul(raw(product[a]), raw(coefficient), raw(factor));
        }
      }
    });
    return product;
  }

 private:
  std::size_t degree_;
  std::vector<Integer> coefficients_;
};

/// The density of t between two levels, as it is added up.
class Slab {
 public:
  Slab(const Sides& sides, Rational d, Precision bits, Precision precision)
      : exponent_(sides), d_(std::move(d)), bits_(bits), precision_(precision) {}

  /// The first `high` vertices have t = 1, and the others t = 0.
  void add(const Simplex& simplex, std::size_t high, const Context& context) {
    const BernsteinForm form = exponent_on(simplex, exponent_);
    std::vector<Rational> g;
    for (std::size_t i = 0; i < form.numerators.size(); ++i)
      g.push_back(fraction(from_128_bits(form.numerators[i]), from_128_bits(form.denominators[i])));
    const auto [least, most] = std::ranges::minmax(g);
    const Rational centre = (least + most) / 2;
    Integer common = denominator(centre);
    for (const Rational& coefficient : g) common = lcm(common, denominator(coefficient));
    std::vector<Integer> quadratic;
    quadratic.reserve(g.size());
    for (const Rational& coefficient : g) quadratic.push_back(floor_of((centre - coefficient) * common));

    Interval factor = exp(Interval(Rational(-d_ * centre), precision_)) *
                      Interval(Rational(6 * chamber_share(simplex, exponent_.sides)), precision_);
    BarycentricPolynomial power_of_quadratic(0);
    power_of_quadratic[{}] = 1;
    const auto degree = static_cast<std::size_t>(taylor_degree(d_ * (most - centre), bits_, context));
    for (std::size_t j = 0; j <= degree; ++j) {
      context.throw_if_stopped();
      if (j > 0) {
        power_of_quadratic = power_of_quadratic.times(quadratic);
        factor *= Interval(Rational(d_ / (common * j)), precision_);
      }
      std::vector<Integer> sums(2 * j + 3);
      power_of_quadratic.for_each_term([&](const Powers& a, const Integer& coefficient) {
        sums[std::accumulate(a.begin(), a.begin() + static_cast<std::ptrdiff_t>(high), high - 1)] +=
            coefficient;
      });
      if (j == terms_.size()) terms_.emplace_back(sums.size(), Interval(precision_));
      for (std::size_t p = 0; p < sums.size(); ++p) terms_[j][p] += Interval(factor) *= sums[p];
    }
  }

  /// Returns the density in powers of t.
  Coefficients density() const {
    Coefficients total(2 * terms_.size() + 1, Interval(precision_));
    for (const Coefficients& term : terms_) {
      Coefficients in_powers(term.size(), Interval(precision_));
      for (std::size_t p = 0; p < term.size(); ++p) {
        for (std::size_t i = p; i > 0; --i) in_powers[i] -= in_powers[i - 1];
        in_powers[p] += Interval(term[p]) /= factorial(p) * factorial(term.size() - 1 - p);
      }
      for (std::size_t i = 0; i < in_powers.size(); ++i) total[i] += in_powers[i];
    }
    return total;
  }

 private:
  Exponent exponent_;
  Rational d_;
  Precision bits_;
  Precision precision_;
  /// Entry p of row j is the coefficient of t^p (1-t)^q / (p! q!), where p + q = 2j + 2.
  std::vector<Coefficients> terms_;
};

/// The cells are in w = 2u.
Rational level_of(const AffineForm& form, const Point& point) {
  return fraction(scaled_value(form, point), 2 * point[0]);
}

/// The simplices of the part of a cell in which low <= form <= high.
std::vector<Simplex> slice(const polytopes::Polytope& cell, const AffineForm& form, const Rational& low,
                           const Rational& high) {
  const auto half_space = [&](const Rational& level, int sign) {
    polytopes::AffineForm side{-2 * sign * numerator(level)};
    for (std::size_t axis = 1; axis <= 3; ++axis) side.emplace_back(sign * form[axis] * denominator(level));
    return side;
  };
  auto part = cell.where_nonnegative(half_space(low, 1));
  if (part) part = part->where_nonnegative(half_space(high, -1));
  return part ? simplices_of(*part) : std::vector<Simplex>();
}

}  // namespace

Node operator+(Node node, const Rational& shift) {
  node.value += Interval(shift, node.value.precision());
  node.inside += shift;
  return node;
}

Node operator-(const Node& node) { return {-node.value, -node.inside}; }

int taylor_degree(const Rational& radius, Precision bits, const Context& context) {
  const Interval size(radius, 64);
  Interval bound = exp(size) * size;
  int degree = 1;
  while (mpfr_cmp_si_2exp(bound.upper(), 1, -bits) > 0) {
    context.throw_if_stopped();
    (bound *= size) /= Integer(++degree);
  }
  return degree;
}

Marginal::Marginal(const Sides& sides, const std::vector<AffineForm>& forms, const Rational& d,
                   Precision bits, Precision precision, const Context& context) {
  std::vector<AffineForm> signed_forms = forms;
  for (AffineForm form : forms) {
    for (std::int64_t& entry : form) entry = -entry;
    signed_forms.push_back(form);
  }
  std::vector<polytopes::Polytope> cells;
  std::set<Rational> levels;
  polytopes::for_each_cell(chamber_of(sides), walls_of(Exponent(sides)), context.with_threads(1),
                           [&](const polytopes::Polytope& cell, std::size_t) {
                             cells.push_back(cell);
                             for (const Point& corner : corners_of(cell)) {
                               for (const AffineForm& form : forms)
                                 levels.insert(abs(level_of(form, corner)));
                             }
                           });
  levels_.assign(levels.begin(), levels.end());

  pieces_[0].resize(levels_.size());
  parallel_for(context, levels_.size() - 1, [&](std::size_t piece) {
    Slab slab(sides, d, bits, precision);
    for (const polytopes::Polytope& cell : cells) {
      for (const AffineForm& form : signed_forms) {
        for (Simplex& simplex : slice(cell, form, levels_[piece], levels_[piece + 1])) {
          const auto low = std::partition(simplex.begin(), simplex.end(), [&](const Point& vertex) {
            return level_of(form, vertex) > levels_[piece];
          });
          slab.add(simplex, static_cast<std::size_t>(low - simplex.begin()), context);
        }
      }
    }
    pieces_[0][piece] = slab.density();
    const Interval scale(Rational(width(piece) * signed_forms.size()), precision);
    for (Interval& coefficient : pieces_[0][piece]) coefficient /= scale;
  });
  for (const Coefficients& piece : pieces_[0])
    degree_ = std::max(degree_, static_cast<int>(piece.size()) - 1);
  add_antiderivatives();
}

Rational Marginal::width(std::size_t piece) const {
  return piece + 1 < levels_.size() ? Rational(levels_[piece + 1] - levels_[piece]) : Rational(1);
}

void Marginal::add_antiderivatives() {
  const Precision precision = pieces_[0][0][0].precision();
  for (std::size_t order = 1; order < pieces_.size(); ++order) {
    Interval so_far(precision);
    for (std::size_t piece = 0; piece < levels_.size(); ++piece) {
      Coefficients& integral = pieces_[order].emplace_back(1, so_far);
      for (const Interval& coefficient : pieces_[order - 1][piece]) {
        integral.push_back(coefficient * Interval(Rational(width(piece) / integral.size()), precision));
        so_far += integral.back();
      }
    }
  }
}

Interval Marginal::at(const Node& c, std::size_t order) const {
  if (c.inside < 0) return order == 1 ? -at(-c, order) : at(-c, order);
  const auto piece =
      static_cast<std::size_t>(std::ranges::upper_bound(levels_, c.inside) - levels_.begin() - 1);
  const Precision precision = c.value.precision();
  return horner(pieces_[order][piece],
                (c.value - Interval(levels_[piece], precision)) / Interval(width(piece), precision),
                Interval(precision));
}

}  // namespace safesquares::cubature
