// Turns a transform into moments: the mean of alpha^l exp(-d alpha) is (-1)^l times the l-th derivative of
// the transform at x = d. Cauchy's estimate bounds what the series leave out. See docs/expansions.md.
#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "base/integers.hpp"
#include "board/model_rules.hpp"
#include "limits/costs.hpp"
#include "limits/expansion/census_series.hpp"

namespace safesquares {
namespace {

bool is_all_zero(const std::vector<Rational>& table) {
  return std::ranges::all_of(table, &Rational::is_zero);
}

/// Adds factor x table to the table of its size.
void add_table(Periodic<Rational>& sum, const Rational& factor, const std::vector<Rational>& table) {
  add_shifted(sum.try_emplace(table.size(), table.size()).first->second, factor, table, 0);
}

/// Splits a table into parts, one for each divisor of its size, none of which has a share in a shorter
/// period. This form is unique, so whatever cancels between tables of different sizes vanishes in their sum.
void add_by_exact_period(Periodic<Rational>& sum, std::vector<Rational> table, const Context& context) {
  for (std::size_t period = 1; !is_all_zero(table); ++period) {
    while (table.size() % period != 0) ++period;
    context.throw_if_stopped();
    std::vector<Rational> means(period);
    for (std::size_t n = 0; n < table.size(); ++n) means[n % period] += table[n];
    if (is_all_zero(means)) continue;
    for (Rational& mean : means) mean /= table.size() / period;
    for (std::size_t n = 0; n < table.size(); ++n) table[n] -= means[n % period];
    add_table(sum, 1, means);
  }
}

/// Entry l is (-1)^l times the l-th derivative of x^power exp(-rate x) at x = d, over exp(-rate d).
std::vector<Rational> signed_derivatives(const Rational& rate, std::int64_t power, const Rational& d,
                                         std::size_t count) {
  std::vector<Rational> values{fraction_power(power < 0 ? Rational(1 / d) : d, std::abs(power))};
  // The function y solves x y' = (power - rate x) y. Differentiating that l times gives the next entry.
  for (std::size_t l = 0; l + 1 < count; ++l) {
    Rational next = (rate * d + l - power) * values[l];
    if (l > 0) next -= rate * l * values[l - 1];
    values.emplace_back(next / d);
  }
  return values;
}

class TransformSeries {
 public:
  TransformSeries(Transform transform, const SeriesJob& job, const Context& context)
      : d_(job.family.density()), length_(job.length), radius_(transform.radius, bound_precision) {
    // Without the cell itself, each cell has one attacker fewer, which is the factor exp(z).
    const int shift = attacks_own_cell(job.family.model.own_cell()) ? 0 : 1;
    const std::vector<Rational> own_cell = exponential_series(shift, length_);
    const Interval own_cell_bound = exp(Interval(radius_) *= Integer(shift));
    for (TransformTerm& term : transform.terms) {
      Function& function = functions_[term.rate][term.power];
      function.orders.resize(length_);
      function.bound += term.bound * own_cell_bound;
      for (std::vector<Rational>& series : term.series) series = series_product(own_cell, series, length_);
      for (std::size_t m = 0; m < length_; ++m) {
        std::vector<Rational> table;
        table.reserve(term.series.size());
        for (std::vector<Rational>& series : term.series) table.push_back(std::move(series[m]));
        add_by_exact_period(function.orders[m], std::move(table), context);
      }
    }
    if (job.with_tails) draw_circles(context);
  }

  std::vector<Periodic<Value>> mean_coefficients(const ChanceSeries& chance, const Context& context) const {
    std::vector<Periodic<std::vector<ClosedForm::Term>>> terms(length_);
    for (const auto& [rate, by_power] : functions_) {
      std::vector<Periodic<Rational>> factors(length_);
      for (const auto& [power, function] : by_power)
        add_function(factors, rate, power, function, chance, context);
      for (std::size_t order = 0; order < length_; ++order) {
        for (auto& [period, table] : factors[order]) {
          if (is_all_zero(table)) continue;
          auto& entries = terms[order].try_emplace(period, period).first->second;
          for (std::size_t n = 0; n < period; ++n) entries[n].push_back({std::move(table[n]), -rate * d_});
        }
      }
    }
    std::vector<Periodic<Value>> coefficients(length_);
    for (std::size_t order = 0; order < length_; ++order) {
      for (auto& [period, table] : terms[order]) {
        for (auto& entry : table) coefficients[order][period].emplace_back(ClosedForm(std::move(entry)));
      }
    }
    return coefficients;
  }

  /// Each circle gives a bound, if the transform reaches it. From n = 2d / radius on, the circle of d/2 does.
  Interval tail(std::size_t l, std::size_t m, const Integer& side) const {
    const Interval one(std::int64_t{1}, bound_precision);
    std::optional<Interval> best;
    for (const Circle& circle : circles_) {
      const Interval ratio = Interval(circle.growth) /= side;
      if (mpfr_cmp_d(ratio.upper(), 0.8) > 0) break;
      Interval bound = circle.size * pow(circle.growth, m) / pow(circle.radius, l) / (one - ratio);
      if (!best || upper_is_below(bound, *best)) best = std::move(bound);
    }
    return best.value() *= factorial(l);
  }

 private:
  /// The factor of x^power exp(-rate x), by its orders in z.
  struct Function {
    std::vector<Periodic<Rational>> orders;
    Interval bound = Interval(bound_precision);
  };

  /// On this circle about x = d, the transform's coefficient of 1/n^m is at most size x growth^m.
  struct Circle {
    Interval radius;
    Interval size;
    Interval growth;
  };

  void add_function(std::vector<Periodic<Rational>>& factors, const Rational& rate, int power,
                    const Function& function, const ChanceSeries& chance, const Context& context) const {
    for (std::size_t m = 0; m < length_; ++m) {
      // The term z^m is x^m / n^m.
      const std::vector<Rational> moments = signed_derivatives(rate, power + static_cast<std::int64_t>(m), d_,
                                                               2 * (length_ - m - 1) + chance.front().size());
      for (std::size_t j = 0; m + j < length_; ++j) {
        context.throw_if_stopped();
        Rational weight;
        for (std::size_t l = 0; l < chance[j].size(); ++l) {
          if (!chance[j][l].is_zero()) weight += chance[j][l] * moments[l];
        }
        for (const auto& [period, table] : function.orders[m]) add_table(factors[m + j], weight, table);
      }
    }
  }

  /// Derivative l is best bounded on a circle of about l / rate. No circle passes through x = 0.
  void draw_circles(const Context& context) {
    const Rational steepest = std::max<Rational>(functions_.rbegin()->first, 1);
    Rational radius = d_ / 2;
    while (2 * radius * steepest > 1) radius /= 2;
    for (; radius <= d_ / 2 || radius * steepest <= 4 * length_; radius *= 2) {
      if (radius == d_) continue;
      const Interval distances = hull(Interval(Rational(abs(d_ - radius)), bound_precision),
                                      Interval(Rational(d_ + radius), bound_precision));
      Interval size(bound_precision);
      for (const auto& [rate, by_power] : functions_) {
        context.throw_if_stopped();
        const Interval decay = enclose(ClosedForm::exp(abs(rate) * radius - rate * d_), bound_precision);
        for (const auto& [power, function] : by_power) {
          const Interval factor = pow(distances, std::abs(power));
          size += power < 0 ? function.bound * decay / factor : function.bound * decay * factor;
        }
      }
      circles_.push_back({Interval(radius, bound_precision), std::move(size), distances / radius_});
    }
  }

  Rational d_;
  std::size_t length_;
  Interval radius_;
  /// The keys are the rate and the power.
  std::map<Rational, std::map<int, Function>> functions_;
  /// They ascend by radius.
  std::vector<Circle> circles_;
};

}  // namespace

CensusSeriesPlan plan_transform_series(const SeriesJob& job, TransformPlan transform) {
  const auto run = [job, find = std::move(transform.run)](const Context& context) {
    Transform found = find(context);
    const Integer from = std::max(found.from, ceil_of(2 * job.family.density() / found.radius));
    const auto series = std::make_shared<const TransformSeries>(std::move(found), job, context);
    const auto tail_from = [series](const Integer& side) -> MomentTail {
      return [series, side](std::size_t l, std::size_t m) { return series->tail(l, m, side); };
    };
    return CensusSeries{std::bind_front(&TransformSeries::mean_coefficients, series), tail_from, from};
  };
  const auto length = static_cast<double>(job.length);
  const double k = job.family.k;
  const double bits = 2 * k * std::log2(k) + 3 * length * std::log2(k * length) +
                      (k + 2 * length) * fraction_bits(job.family.density());
  const double step = fraction_step_seconds(bits);
  const double table_bytes = transform.series * length * (160 + bits / 4);
  const Cost splitting{4 * transform.series * length * step, table_bytes};
  const Cost each_call{
      0.1 * length * length * (transform.terms * (length + 20) + 2 * transform.series) * step,
      2 * table_bytes};
  return {{transform.method, transform.cost + splitting, run}, each_call, transform.terms};
}

}  // namespace safesquares
