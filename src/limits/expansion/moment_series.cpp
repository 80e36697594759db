// The series of a census whose moments come as a table for each class of n: exact ones where all cells are
// alike, and enclosures for hyper-bishops and hyper-queens.
#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/integers.hpp"
#include "base/memo.hpp"
#include "board/model_rules.hpp"
#include "census/census_plan.hpp"
#include "census/line_moments.hpp"
#include "census/rooks.hpp"
#include "census/torus.hpp"
#include "census/torus_period.hpp"
#include "limits/costs.hpp"
#include "limits/expansion/census_series.hpp"
#include "limits/limit_methods.hpp"

namespace safesquares {
namespace {

/// The mean's coefficient of 1/n^order, where moments[l][m] is moment l's coefficient of 1/n^m. `convert`
/// makes a number of their type from a fraction.
template <typename Number, typename Convert>
Number coefficient_from(const std::vector<std::vector<Number>>& moments, const ChanceSeries& chance,
                        std::size_t order, const Convert& convert) {
  Number sum = convert(Rational());
  for (std::size_t j = 0; j <= order; ++j) {
    for (std::size_t l = 0; l < chance[j].size(); ++l) {
      if (!chance[j][l].is_zero()) sum += convert(chance[j][l]) * moments[l][order - j];
    }
  }
  return sum;
}

/// Alpha is a polynomial in 1/n, whose coefficients these are.
using UniformAlpha = std::vector<Rational>;

/// A hyper-rook attacks all but the product of s_i n - 1 cells. Gives at most `length` terms.
UniformAlpha hyper_rook_alpha(const Family& family, std::size_t length, const Context& context) {
  const auto k = static_cast<std::size_t>(family.k);
  UniformAlpha product{Rational(-1)};
  for (const auto& [side, count] : axes_by_side(family)) {
    const auto axes = static_cast<std::size_t>(count);
    UniformAlpha factor{Rational(power(side, axes))};
    for (std::size_t j = 0; j < std::min(axes, length); ++j)
      factor.emplace_back(-factor[j] * (axes - j) / (j + 1) / side);
    product = series_product(product, factor, std::min(k, length) + 1, &context);
  }
  product.erase(product.begin());
  if (!attacks_own_cell(family.model.own_cell()) && product.size() == k) product.back() -= 1;
  return product;
}

/// With M cells not attacked, the mean is (M/N)^p up to a share (p+1)^2/M, which is O(n^(2-k)). Where that is
/// past the last order, the series of this one power gives far better bounds than the moments do.
std::vector<RestBound> hyper_rook_rests(const Family& family, std::size_t length) {
  const Rational& d = family.density();
  const Interval one(std::int64_t{1}, bound_precision);
  const Rational shortfall = 1 - fraction(1, denominator(d));
  std::vector<RestBound> rests;
  for (Integer from = 2; rests.empty() || from < 4 * (d + 1) * family.k; from *= 2) {
    const Interval pieces(Rational(d * from + 1), bound_precision);
    Interval free_cells = one;
    // This is log (M/N)^p with every sign made positive, but for that of its constant term.
    Interval majorant(bound_precision);
    // The logarithm itself is at most this.
    Rational highest;
    for (const auto& [side, axes] : axes_by_side(family)) {
      free_cells *= pow(Interval(side * from - 1, bound_precision), axes);
      Interval logarithm(fraction(1, side * from - 1), bound_precision);
      mpfi_log1p(logarithm.get(), logarithm.get());
      majorant += (pieces * logarithm - Interval(Rational(2 * d / side), bound_precision)) *= axes;
      highest += (shortfall / from - d) * axes / side;
    }
    const Interval share = pieces * pieces / free_cells;
    if (!upper_is_below(share + share, one)) continue;
    rests.push_back({from, 0, exp(Interval(highest, bound_precision) + share)});
    rests.push_back(
        {from, length, exp(majorant) * pow(Interval(from, bound_precision), length) *= Integer(2)});
  }
  return rests;
}

Plan<Integer> plan_uniform_attackers(const Family& family, const Integer& n, const Context& context) {
  return plan_attackers(family.problem(n), Cell(static_cast<std::size_t>(family.k), 1), context);
}

/// Interpolates the attackers, a polynomial of this degree in n, through the first sides of the class.
UniformAlpha interpolated_alpha(const Family& family, const PolynomialClasses& classes, std::size_t residue,
                                std::size_t degree, const Context& context) {
  const Integer first = (classes.from / classes.period + 1) * classes.period + residue;
  std::vector<Integer> counts;
  for (std::size_t i = 0; i <= degree; ++i)
    counts.push_back(plan_uniform_attackers(family, first + i * classes.period, context).run(context));
  UniformAlpha alpha =
      interpolate(std::move(counts), first, static_cast<std::size_t>(to_int64(classes.period)))
          .coefficients();
  std::ranges::reverse(alpha);
  return alpha;
}

/// The mean's coefficients where every cell has this alpha.
std::vector<Value> uniform_coefficients(const UniformAlpha& alpha, const Rational& tilt,
                                        const ChanceSeries& chance, const Context& context) {
  const std::size_t length = chance.size();
  ChanceSeries exponent(length);
  for (std::size_t j = 1; j < std::min(length, alpha.size()); ++j) exponent[j] = {-tilt * alpha[j]};
  std::vector<std::vector<Rational>> moments(1);
  for (const Polynomial<Rational>& term : series_exponential(exponent, context))
    moments[0].push_back(term.at(0));
  const std::size_t attacked = chance.front().size() - 1;
  for (std::size_t l = 1; l + 1 < 2 * length + attacked; ++l)
    moments.push_back(
        series_product(alpha, moments.back(), moment_length(length, l - std::min(l, attacked)), &context));
  std::vector<Value> coefficients;
  for (std::size_t order = 0; order < length; ++order) {
    context.throw_if_stopped();
    coefficients.emplace_back(coefficient_from(moments, chance, order, std::identity()) *
                              ClosedForm::exp(-tilt * alpha[0]));
  }
  return coefficients;
}

/// `alphas` has an entry for each residue of n.
CensusSeries uniform_series(std::vector<UniformAlpha> alphas, const Rational& tilt, const Integer& from) {
  const auto held = std::make_shared<const std::vector<UniformAlpha>>(std::move(alphas));
  const auto mean_coefficients = [held, tilt](const ChanceSeries& chance, const Context& context) {
    std::map<UniformAlpha, std::vector<Value>> known;
    std::vector<Periodic<Value>> coefficients(chance.size());
    for (const UniformAlpha& alpha : *held) {
      const auto [entry, is_new] = known.try_emplace(alpha);
      if (is_new) entry->second = uniform_coefficients(alpha, tilt, chance, context);
      for (std::size_t order = 0; order < chance.size(); ++order)
        coefficients[order][held->size()].push_back(entry->second[order]);
    }
    return coefficients;
  };
  // A moment's series is bounded by the same series with every sign made positive, taken at the first side.
  const auto tail_from = [held, tilt](const Integer& side) -> MomentTail {
    const Interval n(side, bound_precision);
    Interval largest(bound_precision);
    Interval decay(bound_precision);
    for (const UniformAlpha& alpha : *held) {
      Interval rest(bound_precision);
      for (std::size_t j = alpha.size(); --j > 0;) (rest += abs(Interval(alpha[j], bound_precision))) /= n;
      const Interval first(alpha[0], bound_precision);
      largest = hull(largest, first + rest);
      decay = hull(decay, exp(Interval(tilt, bound_precision) * (rest - first)));
    }
    return [=](std::size_t l, std::size_t m) { return decay * pow(largest, l) * pow(n, m); };
  };
  return {mean_coefficients, tail_from, from};
}

/// The moments for every residue of n. They are found again where more digits are asked for.
class HyperMoments {
 public:
  using ByResidue = std::shared_ptr<const std::vector<EnclosedMoments>>;

  HyperMoments(SeriesJob job, std::vector<Integer> residues)
      : job_(std::move(job)), residues_(std::move(residues)) {}

  Plan<std::vector<EnclosedMoments>> plan(Precision precision, const Context& context) const {
    // Each further order brings two more moments, and each attack needs one.
    return plan_hyper_moments(job_.family, job_.length + (job_.attacked + 1) / 2, residues_, precision,
                              context);
  }

  bool too_slow(Precision precision, const Context& context) const {
    return !affordable_extra(plan(precision, context).cost, plan(job_.precision, context).cost, context);
  }

  ByResidue at(Precision precision, const Context& context) {
    precision = std::max(precision, job_.precision);
    return known_.get(precision,
                      [&] { return execute(plan(precision, context), context, "this expansion"); });
  }

 private:
  SeriesJob job_;
  std::vector<Integer> residues_;
  Memo<Precision, std::vector<EnclosedMoments>> known_;
};

Real hyper_coefficient(const std::shared_ptr<HyperMoments>& moments, const ChanceSeries& chance,
                       std::size_t order, std::size_t residue, const Context& context) {
  // Callers add guard bits as a matter of course, and here each bit is expensive.
  constexpr Precision guard_bits = 48;
  const auto enclosure = [=](Precision precision) {
    const Precision working = precision + 64;
    return coefficient_from((*moments->at(precision - guard_bits, context))[residue].series, chance, order,
                            [&](const Rational& value) { return Interval(value, working); });
  };
  const auto too_slow = [=](Precision precision) {
    return moments->too_slow(precision - guard_bits, context);
  };
  return {enclosure, {}, too_slow, true};
}

MomentTail enclosed_tail(const HyperMoments::ByResidue& moments, const Integer& side) {
  return [=](std::size_t l, std::size_t m) {
    Interval largest(bound_precision);
    for (const EnclosedMoments& each : *moments) {
      Interval sum = abs(each.rests[l]);
      for (std::size_t j = each.series[l].size(); j-- > m;) (sum /= side) += abs(each.series[l][j]);
      largest = hull(largest, sum);
    }
    return largest;
  };
}

}  // namespace

std::optional<CensusSeriesPlan> plan_uniform_series(const SeriesJob& job, const Context& context) {
  const Family& family = job.family;
  const PieceGrowth growth(family);
  const auto degree = static_cast<std::size_t>(family.k - growth.exponent);
  const auto length = static_cast<double>(job.length);
  const double bits = 3 * length * std::log2(family.k * length) + 2 * length * fraction_bits(growth.scale);
  const Cost one_class{0.6 * std::pow(length, 3) * fraction_step_seconds(bits),
                       length * length * (160 + bits / 4)};
  const bool rook = rook_dimension(family.moves, family.k).has_value();
  if (rook && family.moves.has_planes()) {
    const bool one_power = job.length < degree;
    // The moments' tails need the whole polynomial.
    const std::size_t terms = one_power ? job.length : degree + 1;
    const double size = std::min<double>(family.k, static_cast<double>(terms));
    const double term_bits = size * std::log2(family.k) + static_cast<double>(bit_length(growth.volume));
    const Cost cost{size * (family.has_cubes() ? 30 : family.k) * fraction_step_seconds(term_bits),
                    size * (160 + term_bits)};
    const auto run = [=](const Context& running) {
      CensusSeries series = uniform_series({hyper_rook_alpha(family, terms, running)}, growth.tilt(), 1);
      if (one_power && job.with_tails) series.rests = hyper_rook_rests(family, job.length);
      return series;
    };
    return CensusSeriesPlan{{"uniform", cost, run}, one_class};
  }
  std::optional<PolynomialClasses> classes;
  if (rook) classes.emplace();
  if (!rook && (family.is_torus() || planes_wrap_as_on_torus(family.moves, family.board(1))))
    classes = torus_period(family, context);
  // A line piece notices an edge only where two axes have one.
  if (!classes && family.has_cubes() && as_line_piece(family.moves) && axes_with_edges(family.wraps()) < 2)
    classes = PolynomialClasses{2};
  if (!classes) return std::nullopt;
  const double residues = approximate(classes->period);
  const double counting =
      plan_uniform_attackers(family, classes->from + (degree + 1) * classes->period, context).cost.seconds;
  // Interpolation takes a step for each two nodes, on numbers that grow with the degree.
  const auto nodes = static_cast<double>(degree + 1);
  const double node_bits =
      nodes * std::log2(nodes * family.k) + static_cast<double>(bit_length(growth.volume));
  const Cost cost{
      residues * nodes *
          (counting + 100 * seconds_per::fraction_operation + nodes * seconds_per::product(node_bits)),
      residues * nodes * (200 + node_bits / 4)};
  const auto run = [=](const Context& running) {
    std::vector<UniformAlpha> alphas;
    for (std::size_t residue = 0; residue < classes->period; ++residue)
      alphas.push_back(interpolated_alpha(family, *classes, residue, degree, running));
    return uniform_series(std::move(alphas), growth.tilt(), classes->from);
  };
  // Alpha depends on the gcd of n and the period, which has few values.
  return CensusSeriesPlan{
      {"uniform", cost, run},
      {one_class.seconds * std::sqrt(2 * residues), one_class.bytes + 16 * residues * length}};
}

CensusSeriesPlan plan_hyper_series(const SeriesJob& job, const Context& context) {
  std::vector<Integer> residues;
  while (residues.size() < hyper_moment_period(job.family, job.length - 1))
    residues.emplace_back(residues.size());
  const auto run = [=](const Context& running) {
    const auto moments = std::make_shared<HyperMoments>(job, residues);
    const HyperMoments::ByResidue first = moments->at(job.precision, running);
    const auto mean_coefficients = [=](const ChanceSeries& chance, const Context& asking) {
      std::vector<Periodic<Value>> coefficients(job.length);
      for (std::size_t order = 0; order < job.length; ++order) {
        const auto period = static_cast<std::size_t>(to_int64(hyper_moment_period(job.family, order)));
        for (std::size_t residue = 0; residue < period; ++residue)
          coefficients[order][period].emplace_back(
              hyper_coefficient(moments, chance, order, residue, asking));
      }
      return coefficients;
    };
    return CensusSeries{mean_coefficients, std::bind_front(enclosed_tail, first),
                        std::ranges::max(*first, {}, &EnclosedMoments::from).from};
  };
  const double steps = static_cast<double>(residues.size()) * std::pow(static_cast<double>(job.length), 3);
  return {{"moments", HyperMoments(job, residues).plan(job.precision, context).cost, run},
          {steps * seconds_per::fraction_operation, steps * 200}};
}

}  // namespace safesquares
