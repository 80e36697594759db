// The expansion of the mean in 1/n, for rooks and line pieces.
//
// R(a) is exp(-d alpha) times a series of polynomials in alpha, the scaled attackers. The mean over cells of
// alpha^l exp(-d alpha) is the l-th derivative, up to sign, of the mean of exp(-x alpha) at x = d. So each
// coefficient is a finite sum of rational multiples of exponentials. docs/limits.md has the derivation.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "base/integers.hpp"
#include "base/parallel.hpp"
#include "base/polynomial.hpp"
#include "base/text.hpp"
#include "board/model_rules.hpp"
#include "census/line_moments.hpp"
#include "expectation/power_sums.hpp"
#include "limits/costs.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Entry j is the coefficient of the j-th power.
using Series = std::vector<Rational>;
/// A series in 1/n whose coefficients are polynomials in another variable.
using PolynomialSeries = std::vector<Polynomial<Rational>>;

/// The term is exp(rate x) x^-pole times a series in 1/n of polynomials in x.
struct TransformTerm {
  Integer rate;
  int pole = 0;
  PolynomialSeries series;
};

/// After T steps, the walk over rings of census/line_moments.cpp has the weight
///   g_j(T) = (n/2) B_j y_1^T + the sum over 1 <= i <= j of C_ij y_i^T,   y_i = exp(2 w_i z),   z = x/n,
/// in state j; the factor n arises because y_0 = y_1. Here each B_j stands multiplied by z^(j-1) and each
/// C_ij by z^j, which makes them power series in z.
class RingRecurrence {
 public:
  RingRecurrence(int k, std::size_t length)
      : length_(length), inverse_factorials_(exponential_series(1, length + 1)) {
    for (int state = 0; state <= k; ++state)
      growth_.push_back(exponential_series(2 * Integer(ring_weight(k, state)), length + 1));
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

/// The mean over cells of exp(x s / n), where s is how many fewer attackers a cell has than the centre under
/// a line-bishop. It is a sum of k exponentials in x, each times a series of `length` terms in 1/n. This
/// takes O(k^2 length^2) steps.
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

/// There are p = density x n^exponent - shortfall pieces on n^k cells.
struct PieceGrowth {
  int k = 2;
  int exponent = 1;
  Rational density;
  Rational shortfall;
};

/// Subtracts coefficient x a^a_power p^p_power / N^r.
void subtract_monomial(PolynomialSeries& logarithm, const PieceGrowth& growth, Rational coefficient,
                       std::size_t a_power, std::size_t p_power, std::size_t r) {
  const auto k = static_cast<std::size_t>(growth.k);
  const auto e = static_cast<std::size_t>(growth.exponent);
  std::size_t order = k * r - (k - e) * a_power - e * p_power;
  if (order >= logarithm.size()) return;
  coefficient *= fraction_power(growth.density, p_power);
  // The binomial theorem for (density - shortfall / n^e)^p_power.
  for (std::size_t i = 0; order < logarithm.size() && coefficient != 0; ++i, order += e) {
    logarithm[order].add_term(-coefficient, a_power);
    coefficient *= -growth.shortfall / growth.density * (p_power - i) / (i + 1);
  }
}

/// With a = alpha n^(k - exponent), the chance R(a) that a cell is safe is exp(-density alpha) times this
/// series of polynomials in alpha. Entry j has degree 2j at most. Its logarithm is minus the sum, over
/// r >= 1, of
///   (S_r(a + p) - S_r(a) - S_r(p)) / (r N^r)   on distinct cells, with S_r(x) = 0^r + ... + (x-1)^r,
///   p a^r / (r N^r)                            under independent placement.
/// Term r is O(n^(1-r)).
PolynomialSeries safe_chance_series(const PieceGrowth& growth, Placement placement, std::size_t length,
                                    const Context& context) {
  PolynomialSeries logarithm(length);
  PowerSums sums;
  for (std::size_t r = 1; r <= length; ++r) {
    switch (placement) {
      case Placement::distinct:
        break;
      case Placement::independent:
        subtract_monomial(logarithm, growth, fraction(1, r), r, 1, r);
        continue;
    }
    sums.advance();
    for (std::size_t m = 2; m <= r + 1; ++m) {
      context.throw_if_stopped();
      if (sums.coefficients()[m] == 0) continue;
      for (std::size_t l = 1; l < m; ++l) {
        subtract_monomial(logarithm, growth, sums.coefficients()[m] * binomial(m, l) / r, l, m - l, r);
      }
    }
  }
  return series_exponential(logarithm, context);
}

/// The mean of alpha^l exp(-d alpha) has the term moments[m][l] exp(exponent) / n^m.
struct MomentTerm {
  Rational exponent;
  std::vector<Series> moments;
};

/// The first `length` terms of (point - t)^-pole.
Series pole_about(int pole, const Rational& point, std::size_t length) {
  const auto exponent = static_cast<std::uint64_t>(pole);
  Series series{fraction_power(1 / point, exponent)};
  for (std::size_t j = 1; j < length; ++j) series.push_back(series.back() * (exponent + j - 1) / j / point);
  return series;
}

class Expander {
 public:
  Expander(const Family& family, int terms) : family_(family), length_(static_cast<std::size_t>(terms) + 1) {
    if (terms < 0) throw InputError(fmt::format("the order {} is negative; give 0 or more", terms));
    check_supported(family.features(), limit_support, "an expansion in 1/n");
    exponent_ = family.piece_count_exponent();
    if (!family.has_cubes()) throw InputError("an expansion in 1/n is known only on the cubes of side n");
    line_parts_ = as_line_piece(family.moves);
    const std::optional<QueenParts> hyper = as_hyper_piece(family.moves);
    if (!line_parts_ && (!hyper || hyper->bishop)) {
      throw InputError(
          fmt::format("no expansion in 1/n is known for {} at k = {}, only for rooks and line pieces; "
                      "converge shows n times the error, which estimates the first coefficient",
                      in_quotes(family.piece.name()), family.k));
    }
  }

  /// The coefficients depend on n modulo this. Rounding p down first shows at the order of its exponent.
  Integer period() const {
    const bool rounding_shows = static_cast<std::size_t>(exponent_) < length_;
    return lcm(Integer(has_bishop() ? 2 : 1), rounding_shows ? denominator(family_.density()) : Integer(1));
  }

  /// Returns the coefficients by order, for each of the residues.
  std::vector<std::vector<ClosedForm>> expand(const std::vector<Integer>& residues,
                                              const Context& context) const {
    std::vector<std::vector<ClosedForm>> result(residues.size(), std::vector<ClosedForm>(length_));
    if (family_.density() == 0) {
      for (auto& coefficients : result) coefficients[0] = ClosedForm(Rational(1));
      return result;
    }
    const auto parity = [&](const Integer& residue) -> std::size_t {
      return has_bishop() && residue % 2 != 0 ? 1 : 0;
    };
    std::array<std::vector<MomentTerm>, 2> moments;
    parallel_for(context, 2, [&](std::size_t odd) {
      const auto matches = [&](const Integer& residue) { return parity(residue) == odd; };
      if (std::ranges::any_of(residues, matches)) moments[odd] = moment_terms(odd == 0, context);
    });
    parallel_for(context, residues.size(), [&](std::size_t index) {
      result[index] = combine(moments[parity(residues[index])], residues[index], context);
    });
    return result;
  }

  Cost cost(double residues, int digits) const {
    const auto length = static_cast<double>(length_);
    const double k = family_.k;
    const double modes = has_deficit() ? k : 1;
    const double mode_bits = 2 * modes * std::log2(k) + 3 * length * std::log2(k * length);
    const double bits = mode_bits + (modes + 2 * length) * fraction_bits(family_.density());
    const double transform =
        has_deficit() ? 2 * k * k * length * length * fraction_step_seconds(mode_bits) : 0;
    const double steps = 3 * modes * std::pow(length, 3) +
                         residues * (std::pow(length, 4) / 12 + modes * std::pow(length, 3) / 3 + 20);
    const double held = 4 * modes * length * length + 2 * residues * length * modes;
    // Measured: most fractions are far shorter than the longest, and many are zero.
    constexpr double typical_share = 0.2;
    return Cost{typical_share * (transform + steps * fraction_step_seconds(bits)), held * (160 + bits / 4)} +
           closed_form_rounding_cost(residues * length * modes, digits);
  }

 private:
  bool has_bishop() const { return line_parts_ && line_parts_->bishop; }
  bool has_deficit() const { return has_bishop() && !family_.is_torus(); }

  /// Returns alpha at the centre, as a series in 1/n.
  Series centre_series(bool even_side) const {
    const int k = family_.k;
    Series series(length_);
    if (line_parts_) {
      const CentreAttackers centre = centre_attackers(*line_parts_, k, even_side);
      add_shifted(series, 1, {Rational(centre.slope), Rational(centre.offset)}, 0);
    } else {
      // A hyper-rook attacks n^k - (n-1)^k cells.
      for (std::size_t j = 0; j < length_; ++j) series[j] = binomial(k, j + 1) * (j % 2 == 0 ? 1 : -1);
    }
    if (!attacks_own_cell(family_.model.own_cell())) {
      add_shifted(series, -1, {Rational(1)}, static_cast<std::size_t>(k - exponent_));
    }
    return series;
  }

  std::vector<MomentTerm> moment_terms(bool even_side, const Context& context) const {
    const Series centre = centre_series(even_side);
    PolynomialSeries exponent;
    for (const Rational& coefficient : centre) exponent.push_back({Rational(0), -coefficient});
    const PolynomialSeries centre_factor = series_exponential(exponent, context);

    std::vector<TransformTerm> transform{{0, 0, centre_factor}};
    if (has_deficit()) {
      transform = deficit_transform(family_.k, even_side, length_, context);
      for (TransformTerm& term : transform) term.series = series_product(term.series, centre_factor, context);
    }

    // Moment l is l! times the coefficient of t^l at x = d - t.
    const Rational& d = family_.density();
    std::vector<MomentTerm> terms;
    for (const TransformTerm& term : transform) {
      const Rational decay = centre[0] - term.rate;
      const Series common = series_product(pole_about(term.pole, d, 2 * length_),
                                           exponential_series(decay, 2 * length_), 2 * length_);
      std::vector<Series> moments;
      for (std::size_t m = 0; m < length_; ++m) {
        context.throw_if_stopped();
        const Polynomial<Rational> in_t = term.series[m].composed_with({d, Rational(-1)});
        Series jet = series_product(in_t.coefficients(), common, 2 * (length_ - m) - 1);
        for (std::size_t l = 2; l < jet.size(); ++l) jet[l] *= factorial(l);
        moments.push_back(std::move(jet));
      }
      terms.push_back({-decay * d, std::move(moments)});
    }
    return terms;
  }

  std::vector<ClosedForm> combine(const std::vector<MomentTerm>& moments, const Integer& residue,
                                  const Context& context) const {
    const Rational& d = family_.density();
    const Integer q = denominator(d);
    const Rational shortfall = fraction(numerator(d) * Integer(powm(residue, Integer(exponent_), q)) % q, q);
    const PolynomialSeries chance =
        safe_chance_series({family_.k, exponent_, d, shortfall}, family_.model.placement(), length_, context);
    std::vector<ClosedForm> coefficients;
    for (std::size_t order = 0; order < length_; ++order) {
      std::vector<ClosedForm::Term> terms;
      for (const MomentTerm& term : moments) {
        context.throw_if_stopped();
        Rational sum = 0;
        for (std::size_t j = 0; j <= order; ++j) {
          for (std::size_t l = 0; l < chance[j].size(); ++l)
            sum += chance[j][l] * term.moments[order - j].at(l);
        }
        terms.push_back({std::move(sum), term.exponent});
      }
      coefficients.emplace_back(std::move(terms));
    }
    return coefficients;
  }

  Family family_;
  std::size_t length_;
  int exponent_ = 1;
  /// This is empty for a hyper-rook.
  std::optional<QueenParts> line_parts_;
};

/// The residues below the period that meet the class.
std::vector<Integer> residues_in(const ResidueClass& n_class, const Integer& period) {
  const Integer step = gcd(n_class.modulus(), period);
  std::vector<Integer> residues;
  for (Integer residue = n_class.residue() % step; residue < period; residue += step)
    residues.push_back(residue);
  return residues;
}

std::size_t least_period(const std::vector<std::vector<ClosedForm>>& by_residue, std::size_t order) {
  for (std::size_t period = 1;; ++period) {
    bool repeats = by_residue.size() % period == 0;
    for (std::size_t residue = period; repeats && residue < by_residue.size(); ++residue) {
      repeats = by_residue[residue][order] == by_residue[residue - period][order];
    }
    if (repeats) return period;
  }
}

}  // namespace

Plan<std::vector<ExpansionTerm>> plan_expansion(const Family& family, int terms, int digits) {
  const Expander expander(family, terms);
  const auto run = [expander](const Context& context) {
    const auto by_residue = expander.expand(residues_in({}, expander.period()), context);
    std::vector<ExpansionTerm> result;
    for (std::size_t order = 0; order < by_residue[0].size(); ++order) {
      const std::size_t period = least_period(by_residue, order);
      for (std::size_t residue = 0; residue < period; ++residue) {
        result.push_back({static_cast<int>(order), {residue, period}, by_residue[residue][order]});
      }
    }
    return result;
  };
  return {"expansion", expander.cost(approximate(expander.period()), digits), run};
}

Plan<ClosedForm> plan_coefficient(const Family& family, int order, const ResidueClass& n_class, int digits) {
  const Expander expander(family, order);
  const auto run = [expander, order, n_class](const Context& context) {
    const std::vector<Integer> residues = residues_in(n_class, expander.period());
    const auto by_residue = expander.expand(residues, context);
    for (std::size_t index = 1; index < residues.size(); ++index) {
      if (by_residue[index].back() == by_residue[0].back()) continue;
      throw InputError(
          fmt::format("the coefficient of 1/n^{0} differs between n = {1} and n = {2} mod {3}; "
                      "give an n_class such as '{1} mod {3}'",
                      order, brief(residues[0]), brief(residues[index]), brief(expander.period())));
    }
    return by_residue[0].back();
  };
  const Integer count = expander.period() / gcd(n_class.modulus(), expander.period());
  return {"expansion", expander.cost(approximate(count), digits), run};
}

std::vector<ExpansionTerm> expansion(const CubeFamily& family, const Piece& piece, int terms,
                                     const Model& model, const Context& context) {
  return execute(plan_expansion({family, piece, model}, terms, 1), context, "this expansion");
}

}  // namespace safesquares
