#include "limits/expansion/expansion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <utility>

#include "base/integers.hpp"
#include "base/memo.hpp"
#include "base/text.hpp"
#include "limits/costs.hpp"
#include "limits/expansion/first_order.hpp"
#include "limits/expansion/periodic_series.hpp"
#include "limits/limit_bounds.hpp"
#include "limits/limit_methods.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

struct ExpansionCache {
  /// The key is the length.
  Memo<std::size_t, PeriodicSeries> series;
};

namespace {

void check_expandable(const Family& family, int order) {
  if (order < 0) throw InputError(fmt::format("the order {} is negative; give 0 or more", order));
  check_supported(family.features(), limit_support, "an expansion in 1/n");
  family.piece_count_exponent();  // This throws unless the density says how p grows.
}

[[noreturn]] void refuse_expansion(const Family& family) {
  throw InputError(fmt::format(
      "no expansion in 1/n is known for {} at k = {}{}, only for riders and rays, rooks of any dimension, "
      "and on cubes the other hyper pieces at k = 3; converge shows n times the error, which estimates the "
      "first coefficient",
      in_quotes(family.piece.name()), family.k,
      family.is_torus() ? " on this torus"
                        : (family.features().has(Feature::cylinder) ? " on this cylinder" : "")));
}

/// Plans the series up to an order, and the rounding of so many coefficients.
Plan<PeriodicSeries> plan_to_order(const Family& family, const LimitOptions& options, int digits,
                                   double rounded, const Context& context) {
  const SeriesJob job{family, static_cast<std::size_t>(options.order) + 1, precision_for_digits(digits) + 16,
                      false, checked_attacked(options)};
  std::optional<PeriodicSeriesPlan> plan = plan_periodic_series(job, options.n_class, context);
  if (!plan) refuse_expansion(family);
  return {plan->method, plan->cost + closed_form_rounding_cost(rounded * plan->modes, digits), plan->run};
}

/// Without pieces, every cell is safe.
Value empty_board_coefficient(int order, const Integer& attacked = 0) {
  return Value(Integer(order == 0 && attacked == 0 ? 1 : 0));
}

/// The mean is at most 1, on every board.
RestBound trivial_rest() { return {1, 0, Interval(std::int64_t{1}, bound_precision)}; }

/// The lengths are 4, 6, 8, 12, 16 and so on, so that the rows of a table share a few series.
std::size_t next_length(std::size_t length) { return length + std::bit_floor(length) / 2; }

/// Plans a series with some orders to spare, which make its bounds nearly sharp; with fewer, where those
/// would take long. Order 0 can do without a series.
std::optional<Plan<std::shared_ptr<const PeriodicSeries>>> plan_spare_orders(
    const Family& family, std::size_t order, int effort, const std::shared_ptr<ExpansionCache>& cache,
    const Context& context) {
  std::size_t length = 4;
  while (length < order + 4) length = next_length(length);
  for (int step = 0; step < effort; ++step) length = next_length(length);
  const double allowed_seconds = 8 * std::pow(2, effort);
  for (; length > std::max<std::size_t>(order, 1); length = (length + order + 1) / 2) {
    const bool shortest = length == order + 1;
    const SeriesJob job{family, length, static_cast<Precision>(24 + 6 * length), true};
    std::optional<PeriodicSeriesPlan> plan;
    try {
      plan = plan_periodic_series(job, {}, context);
    } catch (const TooLargeError&) {
      if (shortest) throw;
      continue;
    }
    if (!plan) break;
    // Without any order to spare, the bound cannot come near the least.
    const bool slow = plan->cost.seconds > allowed_seconds && (!context.force() || length != order + 2);
    if (!shortest && (slow || !affordable(plan->cost, context))) continue;
    return {{plan->method, plan->cost, [=, run = plan->run](const Context& running) {
               return cache->series.get(length, [&] { return run(running); });
             }}};
  }
  return std::nullopt;
}

void add_first_order(BoundedSeries& series, const Family& family) {
  series.rests.push_back(trivial_rest());
  std::ranges::move(first_order_rests(family, series.coefficients.front()), std::back_inserter(series.rests));
}

std::vector<BoundedExpansion> split_into_classes(const PeriodicSeries& series, const Family& family,
                                                 std::size_t order, const ResidueClass& n_class,
                                                 const Context& context) {
  Integer modulus = n_class.modulus();
  for (std::size_t j = 0; j <= order; ++j) modulus = lcm(modulus, series.least_period(j, context));
  series.check_classes(modulus / n_class.modulus(), order, context);
  std::vector<BoundedExpansion> expansions;
  for (Integer n = n_class.residue(); n < modulus; n += n_class.modulus()) {
    BoundedExpansion expansion{{n, modulus}, {}, series.enclosed({n, modulus}, context)};
    for (std::size_t j = 0; j <= order; ++j) {
      const Value& value = expansion.coefficients.emplace_back(series.coefficient(j, n));
      Interval& enclosure = expansion.series.coefficients[j];
      if (value.is_exact()) enclosure = enclose_closely(value, closed_form_precision);
    }
    add_first_order(expansion.series, family);
    expansions.push_back(std::move(expansion));
  }
  return expansions;
}

/// The limit alone needs few digits here. Where an integral has none that are quick, its bounds serve.
Plan<Value> plan_rough_limit(const Family& family, const ResidueClass& n_class, const Context& context) {
  constexpr int limit_digits = 12;
  constexpr double most_integral_seconds = 60;
  const int digits = std::clamp(digit_limits(family, LimitOf::mean).default_digits, 1, limit_digits);
  const std::optional<Plan<Interval>> logarithm = plan_limit_logarithm(family, {.n_class = n_class});
  try {
    Plan<Value> plan = plan_limit(family, {.n_class = n_class}, {.digits = digits}, context);
    if (!logarithm || plan.cost.seconds <= most_integral_seconds) return plan;
  } catch (const TooLargeError&) {
    if (!logarithm) throw;
  }
  return then(logarithm.value(), [](const Interval& bounds) {
    const auto enclosure = [limit = exp(bounds)](Precision /*precision*/) { return limit; };
    return Value(Real{.enclose = enclosure, .exact = {}, .expensive_digits = true});
  });
}

Plan<std::vector<BoundedExpansion>> plan_first_order(const Family& family, const ResidueClass& n_class,
                                                     const Context& context) {
  return then(plan_rough_limit(family, n_class, context), [=](const Value& limit) {
    BoundedSeries series{{enclose_closely(limit, bound_precision)}, {}};
    add_first_order(series, family);
    return std::vector<BoundedExpansion>{{n_class, {limit}, std::move(series)}};
  });
}

}  // namespace

std::shared_ptr<ExpansionCache> make_expansion_cache() { return std::make_shared<ExpansionCache>(); }

bool has_expansion(const Family& family) {
  try {
    check_expandable(family, 1);
    return family.density() == 0 || plan_periodic_series({family, 2, bound_precision, false}, {}, {});
  } catch (const InputError&) {
    return false;
  } catch (const TooLargeError&) {
    return false;
  }
}

Plan<std::vector<Coefficient>> plan_coefficients(const Family& family, int terms, int digits,
                                                 const Context& context, const Integer& attacked) {
  check_expandable(family, terms);
  if (family.density() == 0) {
    return {
        "expansion", closed_form_rounding_cost(terms, digits), [=](const Context& /*running*/) {
          std::vector<Coefficient> rows;
          for (std::int64_t order = 0; order <= terms; ++order)
            rows.push_back(
                {static_cast<int>(order), {}, empty_board_coefficient(static_cast<int>(order), attacked)});
          return rows;
        }};
  }
  const Plan<PeriodicSeries> plan =
      plan_to_order(family, {.order = terms, .attacked = attacked}, digits, 2 * (terms + 1.0), context);
  return {plan.method, plan.cost, [terms, run = plan.run](const Context& running) {
            const PeriodicSeries series = run(running);
            std::vector<Coefficient> rows;
            for (int order = 0; order <= terms; ++order) {
              const Integer period = series.least_period(static_cast<std::size_t>(order), running);
              for (Integer n = 0; n < period; ++n)
                rows.push_back({order, {n, period}, series.coefficient(static_cast<std::size_t>(order), n)});
            }
            return rows;
          }};
}

Plan<Value> plan_coefficient(const Family& family, const LimitOptions& options, int digits,
                             const Context& context) {
  const int order = options.order;
  check_expandable(family, order);
  if (family.density() == 0)
    return {"expansion", {}, [=](const Context& /*running*/) {
              return empty_board_coefficient(order, options.attacked);
            }};
  const Plan<PeriodicSeries> plan = plan_to_order(family, options, digits, 1, context);
  return {plan.method, plan.cost, [order, n_class = options.n_class, run = plan.run](const Context& running) {
            const PeriodicSeries series = run(running);
            const auto by_residue = series.coefficients(static_cast<std::size_t>(order), n_class, running);
            const auto& [first, value] = *by_residue.begin();
            for (const auto& [residue, other] : by_residue) {
              if (residue == first || known_equal(value, other)) continue;
              throw InputError(fmt::format(
                  "the coefficient of 1/n^{0} {4} between n = {1} and n = {2} mod {3}; give an n_class such "
                  "as '{1} mod {3}'",
                  order, brief(first), brief(residue), brief(series.period(static_cast<std::size_t>(order))),
                  value.is_exact() ? "differs" : "may differ"));
            }
            return value;
          }};
}

Plan<std::vector<BoundedExpansion>> plan_bounded_expansions(const Family& family, int order,
                                                            const ResidueClass& n_class, int effort,
                                                            const Context& context,
                                                            const std::shared_ptr<ExpansionCache>& cache) {
  check_expandable(family, order);
  const auto orders = static_cast<std::size_t>(order) + 1;
  if (family.density() == 0) {
    return {
        "expansion", closed_form_rounding_cost(order, default_digits), [=](const Context& /*running*/) {
          BoundedExpansion one{n_class, {}, {{}, {{1, orders, Interval()}}}};
          while (one.coefficients.size() < orders) {
            one.coefficients.push_back(empty_board_coefficient(static_cast<int>(one.coefficients.size())));
            one.series.coefficients.push_back(enclose_closely(one.coefficients.back(), bound_precision));
          }
          return std::vector{std::move(one)};
        }};
  }
  const auto series = plan_spare_orders(family, orders - 1, effort, cache, context);
  if (!series && order > 0) refuse_expansion(family);
  if (!series) return plan_first_order(family, n_class, context);
  return {series->method, series->cost, [=, run = series->run](const Context& running) {
            return split_into_classes(*run(running), family, orders - 1, n_class, running);
          }};
}

std::vector<ExpansionTerm> expansion(const CubeFamily& family, const Piece& piece, int terms,
                                     const Model& model, const Context& context) {
  const Family asked(family, piece, model);
  if (digit_limits(asked, LimitOf::mean).max_digits)
    throw InputError(fmt::format("the expansion of {} has no closed form", in_quotes(piece.name())));
  std::vector<ExpansionTerm> rows;
  for (const auto& [order, n_class, value] :
       execute(plan_coefficients(asked, terms, 1, context), context, "this expansion")) {
    rows.push_back({order, n_class, value.closed_form().value()});
  }
  return rows;
}

std::vector<ExpansionCoefficient> expansion_coefficients(const CubeFamily& family, const Piece& piece,
                                                         int terms, int digits, const Model& model,
                                                         const Context& context) {
  check_digits(digits);
  std::vector<ExpansionCoefficient> rounded;
  for (const auto& [order, n_class, value] :
       execute(plan_coefficients({family, piece, model}, terms, digits, context), context, "this expansion"))
    rounded.push_back({order, n_class, value.closed_form(), value.decimal(digits, context)});
  return rounded;
}

}  // namespace safesquares
