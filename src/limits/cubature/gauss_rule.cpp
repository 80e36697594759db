// The nodes come from Newton's method, and a change of sign around each proves it.
#include "limits/cubature/gauss_rule.hpp"

#include "base/integers.hpp"
#include "base/polynomial.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::cubature {
namespace {

/// The Jacobi polynomial of degree n for the weight t^b on [0, 1].
Polynomial<Integer> jacobi_polynomial(int b, int n) {
  std::vector<Integer> coefficients;
  coefficients.reserve(n + 1);
  for (int j = 0; j <= n; ++j) {
    coefficients.push_back(binomial(n, j) * binomial(n + b + j, n) * ((n - j) % 2 == 0 ? 1 : -1));
  }
  return Polynomial<Integer>(std::move(coefficients));
}

/// The coefficients are added exactly, so each step of Horner's rule rounds only twice.
Interval value_at(const Polynomial<Integer>& polynomial, const Interval& t) {
  Interval value(t.precision());
  for (std::size_t j = polynomial.size(); j-- > 0;) {
    value *= t;
    mpfi_add_z(value.get(), value.get(), raw(polynomial[j]));
  }
  return value;
}

/// This is Sturm's count, from the three-term recurrence. It only finds starting points, so rounding is
/// harmless.
int roots_below(int b, int n, double t) {
  double pivot = (b + 1.0) / (b + 2.0) - t;
  int count = pivot < 0 ? 1 : 0;
  for (int j = 1; j < n; ++j) {
    const double s = 2.0 * j + b;
    const double link = j * (s - j) / s;
    if (pivot == 0) pivot = 1e-100;
    pivot = 0.5 + b * b / (2 * s * (s + 2)) - t - link * link / ((s * s - 1) * pivot);
    if (pivot < 0) ++count;
  }
  return count;
}

double rough_root(int b, int n, int index) {
  double low = 0;
  double high = 1;
  for (int step = 0; step < 53; ++step) {
    const double middle = (low + high) / 2;
    (roots_below(b, n, middle) > index ? high : low) = middle;
  }
  return low;
}

Interval lower_end(const Interval& value) {
  Interval end(value.precision());
  mpfi_set_fr(end.get(), value.lower());
  return end;
}

/// Appends the next coefficient of exp(taylor[0] z + taylor[1] z^2 + ...), by E' = P' E.
void extend_majorant(std::vector<Interval>& majorant, const std::vector<Interval>& taylor, Interval& term) {
  const std::size_t m = majorant.size();
  Interval sum;
  for (std::size_t j = 1; j <= taylor.size() && j <= m; ++j) {
    mpfi_mul(term.get(), taylor[j - 1].get(), majorant[m - j].get());
    mpfi_mul_ui(term.get(), term.get(), j);
    sum += term;
  }
  mpfi_div_ui(sum.get(), sum.get(), m);
  majorant.push_back(std::move(sum));
}

void scale_by(Interval& value, unsigned long numerator, unsigned long denominator) {
  mpfi_mul_ui(value.get(), value.get(), numerator);
  mpfi_div_ui(value.get(), value.get(), denominator);
}

}  // namespace

GaussRule gauss_rule(int a, int points, Precision bits, const Context& context) {
  const Polynomial<Integer> polynomial = jacobi_polynomial(a - 1, points);
  const Polynomial<Integer> derivative = polynomial.derivative();
  // The coefficients add up to about 5.83^points, so each evaluation loses under 3 bits a point.
  const Precision lost = 3 * Precision{points} + 48;
  const Precision precision = bits + 2 * lost;
  const Interval one(1, precision);
  Interval radius = one;
  mpfi_div_2si(radius.get(), radius.get(), bits + lost);

  GaussRule rule;
  for (int index = 0; index < points; ++index) {
    context.throw_if_stopped();
    Interval root(precision);
    mpfi_set_d(root.get(), rough_root(a - 1, points, index));
    for (Precision right = 20; right < bits + lost; right *= 2) {
      root = lower_end(root - value_at(polynomial, root) / value_at(derivative, root));
    }

    // A sign change in each of `points` disjoint brackets accounts for every root.
    const Interval left = root - radius;
    const Interval right = root + radius;
    const Interval node = hull(left, right);
    const bool changes_sign =
        mpfr_sgn((value_at(polynomial, left) * value_at(polynomial, right)).upper()) < 0;
    if (!changes_sign || (index > 0 && mpfr_cmp(rule.nodes.back().upper(), node.lower()) >= 0)) {
      throw InternalError("a node of a Gauss rule could not be proven");
    }
    const Interval slope = value_at(derivative, node);
    rule.weights.push_back(Interval(a, precision) / (node * (one - node) * slope * slope));
    rule.nodes.push_back(node);
  }
  return rule;
}

AxisChoice choose_points(int k, int axis, const std::vector<Interval>& taylor, const Interval& tolerance,
                         const Context& context) {
  const unsigned long b = k - axis - 1;
  std::vector<Interval> majorant{Interval(1, 64)};
  Interval error;
  // The mean square of the monic orthogonal polynomial of degree n, for the weight t^b.
  Interval norm(1, 64);
  for (unsigned long n = 1;; ++n) {
    context.throw_if_stopped();
    extend_majorant(majorant, taylor, error);
    extend_majorant(majorant, taylor, error);
    scale_by(norm, n * (n + b), (2 * n + b) * (2 * n + b - 1));
    scale_by(norm, n * (n + b), (2 * n + b) * (2 * n + b + 1));

    mpfi_mul(error.get(), norm.get(), majorant.back().get());
    // Each earlier axis shortens this one by its t, and t^(2n) has mean a / (a + 2n).
    for (int a = k; a > k - axis; --a) scale_by(error, a, a + 2 * n);
    if (mpfr_lessequal_p(error.upper(), tolerance.upper()) != 0)
      return {static_cast<int>(n), std::move(error)};
  }
}

}  // namespace safesquares::cubature
