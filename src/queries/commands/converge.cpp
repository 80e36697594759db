#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <utility>

#include "expression/range.hpp"
#include "limits/convergence.hpp"
#include "numbers/integers.hpp"
#include "queries/question_family.hpp"
#include "queries/sweep.hpp"
#include "statistics/mean_plan.hpp"

namespace safesquares {
namespace {

/// The rows of one piece, k and d. Its first job finds the limit, and each later one a row.
struct ConvergenceSeries {
  Question question;
  ConvergencePlan plan;
  std::size_t first_job = 0;
  /// Only steps that run in order touch these.
  std::optional<ConvergenceRows> rows = {};
  std::size_t rows_written = 0;
};
using SharedSeries = std::shared_ptr<ConvergenceSeries>;

Job series_limit_job(const SharedSeries& series) {
  const Plan<TableLimit> plan = series->plan.plan_limit();
  return {plan.cost, "the limit of " + series->question.str(), "try fewer --digits, or a smaller k",
          [=](const Context& running, Output& output) {
            const TableLimit limit = plan.run(running);
            if (!limit.note.empty()) output.note(limit.note);
            output.in_order([=](Output&) { series->rows.emplace(series->plan, limit); });
          }};
}

Job series_row_job(const SharedSeries& series, const Integer& n, bool exact, const Context& context) {
  const Plan<FiniteMean> plan = series->plan.plan_mean(n, exact, context);
  return {plan.cost, fmt::format("the mean of {}, n = {}", series->question.str(), brief(n)),
          exact ? "leave the column exact out, or try a smaller n" : "try a smaller n or k",
          [=](const Context& running, Output& output) {
            FiniteMean mean = plan.run(running);
            Record record = series->question.labels();
            if (exact)
              record.set("exact", Field::fraction(*std::exchange(mean.exact, std::nullopt), running));
            output.in_order([series, mean, record = std::move(record)](Output& ordered) mutable {
              const ConvergenceRow row = series->rows->add(mean);
              if (++series->rows_written == series->plan.sides().size()) series->rows.reset();
              record.set("n", Field::integer(row.n)).set("p", Field::integer(row.p));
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
  for (const std::vector<Integer>& shape : reading("n", [&] { return parse_sides(arguments.text("n")); })) {
    if (shape.size() > 1) {
      throw InputError("-n: converge follows cubes as they grow, not boxes; give sides, as -n 10..100:10");
    }
    sides.push_back(shape.front());
  }
  return sides;
}

Query prepare_converge(const Arguments& arguments, const Context& context) {
  const Sweep sweep(arguments, SweepTo::density);
  const std::vector<Integer> sides = read_cube_sides(arguments);
  if (sweep.size() * std::max<std::size_t>(sides.size(), 10) > max_list_values) {
    throw TooLargeError(fmt::format("the request has more than {} rows; split it", max_list_values));
  }
  std::vector<SharedSeries> all;
  std::size_t jobs = 0;
  for (std::size_t index = 0; index < sweep.size(); ++index) {
    context.throw_if_stopped();
    const Question question = sweep[index];
    ConvergencePlan plan(family_of(question), question.piece, sides, arguments.digits(), question.model,
                         context);
    all.push_back(std::make_shared<ConvergenceSeries>(ConvergenceSeries{question, std::move(plan), jobs}));
    jobs += 1 + all.back()->plan.sides().size();
  }
  return {jobs, [all = std::move(all), exact = arguments.wants("exact"), context](std::size_t job) {
            const SharedSeries& series = *std::prev(std::partition_point(
                all.begin(), all.end(), [&](const SharedSeries& other) { return other->first_job <= job; }));
            if (job == series->first_job) return series_limit_job(series);
            return series_row_job(series, series->plan.sides()[job - series->first_job - 1], exact, context);
          }};
}

}  // namespace

Command converge_command() {
  return {
      .name = "converge",
      .positionals = "PIECE",
      .summary = "finite means against their limit",
      .description =
          "Gives the mean on growing cubes, its limit, the error (mean minus limit), and n times the "
          "error, all with proven digits. Two columns are estimates: rate, the order of convergence seen "
          "from the row before, and extrapolated, the limit by Richardson's method from earlier rows in "
          "the same residue class of n. Where no limit can be proven, the table has the estimate alone.",
      .examples = {{"converge bishop", "a default range of n"},
                   {"converge line-queen -k 3 -n 10..1e12:x10", "large boards"},
                   {"converge hyper-bishop -k 3 -n 12..144:12", "extrapolation against the integral"},
                   {"converge nightrider --columns n,decimal,extrapolated", "a piece with no known limit"}},
      .options = {Option{"n", "LIST",
                         "sides of the cubes (default: some that are quick and extrapolate well)"},
                  option::k, option::d, option::placement, option::own_cell, option::torus, option::digits},
      .columns = {"piece", "k", "d", "n", "p", "model", "decimal", "limit", "error", "scaled_error", "rate",
                  "extrapolated"},
      .extra_columns = {"exact"},
      .methods = {mean_methods().begin(), mean_methods().end()},
      .picture = {Picture::Kind::convergence},
      .prepare = prepare_converge,
  };
}

}  // namespace safesquares
