#include "limits/cubature/truncation.hpp"

namespace safesquares::cubature {
namespace {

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
