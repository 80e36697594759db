// The command `converge` gives values on growing boards, beside their limit.
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "app/queries/value_rows.hpp"
#include "base/integers.hpp"
#include "expectation/mean.hpp"
#include "expectation/variance.hpp"
#include "language/range.hpp"
#include "limits/convergence.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

/// The rows of one piece, shape and d. Its first job finds the limit, and each later one a row.
struct ConvergenceSeries {
  Question question;
  LimitOf of;
  ConvergencePlan plan;
  std::size_t first_job = 0;
  /// Only steps that run in order touch these.
  std::optional<ConvergenceRows> rows = {};
  std::size_t rows_written = 0;
};
using SharedSeries = std::shared_ptr<ConvergenceSeries>;

Job series_limit_job(const SharedSeries& series, const Context& context) {
  return {series->plan.plan_limit().cost, "the limit of " + series->question.str(),
          [=](const Context& running, Output& output) {
            const std::optional<Value> limit = series->plan.plan_limit().run(running);
            if (!series->plan.note().empty()) output.note(series->plan.note());
            output.in_order([=](Output&) { series->rows.emplace(series->plan, limit, context); });
          }};
}

Job series_row_job(const SharedSeries& series, const Integer& n, bool exact, const Context& context) {
  const Plan<Value> plan = series->plan.plan_row(n, exact, context);
  const std::string_view quantity = series->of == LimitOf::mean
                                        ? find_quantity("mean", series->question.attacked.has_value()).name
                                        : "scaled-variance";
  return {plan.cost, fmt::format("the {} of {}, n = {}", quantity, series->question.str(), brief(n)),
          [=](const Context& running, Output& output) {
            const Value value = plan.run(running);
            Record record = labels_of(series->question);
            record.set("quantity", Field::text(quantity));
            if (exact) record.set("exact", Field::fraction(*value.fraction(), running));
            output.in_order([series, n, value, record = std::move(record)](Output& ordered) mutable {
              const ConvergenceRow row = series->rows->add(n, value);
              if (++series->rows_written == series->plan.sides().size()) series->rows.reset();
              record.set("n", Field::integer(row.n));
              if (!series->question.coin) record.set("p", Field::integer(row.p));
              record.set("decimal", Field::decimal(row.decimal)).set("limit", decimal_or_empty(row.limit));
              record.set("error", decimal_or_empty(row.error));
              record.set("scaled_error", decimal_or_empty(row.scaled_error));
              record.set("rate", decimal_or_empty(row.rate));
              record.set("extrapolated", decimal_or_empty(row.extrapolated));
              ordered.add(std::move(record));
            });
          }};
}

std::vector<Integer> read_cube_sides(const Arguments& arguments) {
  std::vector<Integer> sides;
  if (!arguments.has("n")) return sides;
  for (const std::vector<Integer>& box : reading("n", [&] { return parse_sides(arguments.text("n")); })) {
    if (box.size() > 1) {
      throw InputError(
          "-n: converge follows cubes as they grow, not boxes; give sides, as -n 10..100:10, and any "
          "proportions with --shape");
    }
    sides.push_back(box.front());
  }
  return sides;
}

std::vector<std::string_view> converge_methods() {
  std::vector<std::string_view> methods(mean_methods().begin(), mean_methods().end());
  for (const std::string_view method : variance_methods()) {
    if (std::ranges::find(methods, method) == methods.end()) methods.push_back(method);
  }
  return methods;
}

Query prepare_converge(const Arguments& arguments, const Context& context) {
  const ParameterGrid parameters =
      parameter_grid_of(arguments, find_quantity("limit", arguments.has("attacked")).needs, context);
  const std::vector<Integer> sides = read_cube_sides(arguments);
  check_row_count(Integer(parameters.size()) * std::max<std::size_t>(sides.size(), 10));
  const LimitOf of = limit_of(arguments);
  if (of != LimitOf::mean) arguments.refuse("attacked", "for the variance");
  std::vector<SharedSeries> all;
  std::size_t jobs = 0;
  for (std::size_t index = 0; index < parameters.size(); ++index) {
    context.throw_if_stopped();
    const Question question = parameters[index];
    ConvergencePlan plan(growing_value(question, of, context), sides, arguments.digits(), context);
    all.push_back(
        std::make_shared<ConvergenceSeries>(ConvergenceSeries{question, of, std::move(plan), jobs}));
    jobs += 1 + all.back()->plan.sides().size();
  }
  const auto plan_job = [all = std::move(all), exact = arguments.wants("exact"), context](std::size_t job) {
    const SharedSeries& series = *std::prev(std::partition_point(
        all.begin(), all.end(), [&](const SharedSeries& other) { return other->first_job <= job; }));
    if (job == series->first_job) return series_limit_job(series, context);
    return series_row_job(series, series->plan.sides()[job - series->first_job - 1], exact, context);
  };
  std::vector<std::string_view> columns = arguments.usual_columns();
  if (of != LimitOf::mean || arguments.has("attacked")) columns.insert(columns.begin(), "quantity");
  return {jobs, plan_job, std::move(columns)};
}

}  // namespace

Command converge_command() {
  return {
      .name = "converge",
      .positionals = "PIECE",
      .summary = "finite means or variances against their limit",
      .description =
          "Gives the mean, or p times the variance, on growing cubes or boxes. With it come the limit, the "
          "error (value minus limit), and n times the error, all with proven digits. Two columns are "
          "estimates: rate, the order of convergence seen from the row before, and extrapolated, the limit "
          "by Richardson's method from earlier rows in the same residue class of n. Where no limit can be "
          "proven, the table has the estimate alone.",
      .examples = {{"converge bishop", "a default range of n"},
                   {"converge line-queen -k 3 -n 10..1e12:x10", "large boards"},
                   {"converge hyper-bishop -k 3 -n 12..144:12", "extrapolation against the integral"},
                   {"converge bishop --shape 1x2 --of variance", "the variance on oblong boards"}},
      .options = {Option{"n", "LIST",
                         "sides of the cubes (default: some that are quick and extrapolate well)"},
                  option::k, option::d, option::shape, limit_of_option, option::attacked, option::placement,
                  option::own_cell, option::torus, option::wrap, option::army, option::blocking, option::coin,
                  option::digits},
      .columns = {"piece", "k", "d", "n", "p", "model", "decimal", "limit", "error", "scaled_error", "rate",
                  "extrapolated"},
      .extra_columns = {"quantity", "exact"},
      .methods = converge_methods(),
      .picture = {Picture::Kind::convergence},
      .prepare = prepare_converge,
  };
}

}  // namespace safesquares
