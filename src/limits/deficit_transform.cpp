// After T steps, the walk over rings of census/line_moments.cpp has the weight
//   g_j(T) = (n/2) B_j y_1^T + the sum over 1 <= i <= j of C_ij y_i^T,   y_i = exp(2 w_i z),   z = x/n,
// in state j; the factor n arises because y_0 = y_1. Here each B_j stands multiplied by z^(j-1) and each C_ij
// by z^j, which makes them power series in z.
#include "limits/deficit_transform.hpp"

#include "base/integers.hpp"
#include "census/line_moments.hpp"

namespace safesquares {
namespace {

class RingRecurrence {
 public:
  RingRecurrence(int k, std::size_t length)
      : length_(length), inverse_factorials_(exponential_series(1, length + 1)) {
    for (int state = 0; state <= k; ++state) {
      growth_.push_back(exponential_series(2 * Integer(ring_weight(k, state)), length + 1));
    }
  }

  /// Finds the coefficients of y_mode^T in all states, from those up to state `mode`, by
  /// (y_mode - y_j) C_j = the sum over l < j of y_l C_l / (j-l)!, less y_mode x `secular`_j if that is given.
  std::vector<Series> solve(std::size_t mode, std::vector<Series> states, const std::vector<Series>* secular,
                            const Context& context) const {
    std::vector<Series> stepped;
    for (std::size_t j = mode + 1; j < growth_.size(); ++j) {
      context.throw_if_stopped();
      for (std::size_t l = stepped.size(); l < j; ++l) {
        stepped.push_back(states[l].empty() ? Series() : series_product(states[l], growth_[l], length_));
      }
      Series sum(length_);
      for (std::size_t jump = 1; jump <= j && jump <= length_; ++jump) {
        add_shifted(sum, inverse_factorials_[jump], stepped[j - jump], jump - 1);
      }
      if (secular) add_shifted(sum, -1, series_product((*secular)[j], growth_[mode], length_), 0);
      Series gap(length_);
      for (std::size_t m = 0; m < length_; ++m) gap[m] = growth_[mode][m + 1] - growth_[j][m + 1];
      states.push_back(series_quotient(std::move(sum), gap));
    }
    return states;
  }

 private:
  std::size_t length_;
  Series inverse_factorials_;
  std::vector<Series> growth_;
};

}  // namespace

std::vector<TransformTerm> deficit_transform(int k, bool even_side, std::size_t length,
                                             const Context& context) {
  const RingRecurrence recurrence(k, length);
  const auto last = static_cast<std::size_t>(k);
  // The central ring has the half-width n/2 - T.
  const Rational half_width = even_side ? Rational(1) : fraction(1, 2);
  const Rational scale(factorial(last) << last);
  const Series one{Rational(1)};
  const std::vector<Series> secular = recurrence.solve(1, {{}, one}, nullptr, context);

  // What the modes found so far leave of the starting weights g_j(0) = half_width^j / j!.
  std::vector<Series> unexplained(last + 1, Series(length));
  const Series start = exponential_series(half_width, length);
  for (std::size_t j = 2; j <= last; ++j) {
    if (j < length) unexplained[j][j] = start[j];
    add_shifted(unexplained[j], -half_width, secular[j], 1);
  }

  std::vector<TransformTerm> terms;
  for (std::size_t mode = 1; mode <= last; ++mode) {
    std::vector<Series> states(mode + 1);
    if (mode == 1) {
      states[0] = one;
    } else {
      states[mode] = unexplained[mode];
    }
    states = recurrence.solve(mode, std::move(states), mode == 1 ? &secular : nullptr, context);
    for (std::size_t j = mode + 1; j <= last; ++j) add_shifted(unexplained[j], -1, states[j], 0);

    // y^T = exp(w x) exp(-2 half_width w z), and (n/2) z = x/2.
    const Integer weight = ring_weight(k, static_cast<int>(mode));
    const Series rest = exponential_series(-2 * half_width * weight, length);
    const Series plain = series_product(states[last], rest, length);
    const Series linear = series_product(mode == 1 ? secular[last] : Series(), rest, length);
    PolynomialSeries series(length);
    for (std::size_t m = 0; m < length; ++m) {
      series[m].add_term(scale * plain[m], m);
      series[m].add_term(scale * linear[m] / 2, m + 1);
    }
    terms.push_back({weight, k, std::move(series)});
  }
  return terms;
}

}  // namespace safesquares
