// The command `simulate` gives estimates from sampled placements.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <limits>
#include <map>
#include <memory>

#include "app/queries/value_rows.hpp"
#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "placements/sample/simulation_plan.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr int estimate_digits = 6;
constexpr std::array<std::string_view, 4> shape_columns{"skewness", "skewness_error", "kurtosis",
                                                        "kurtosis_error"};

struct Sampling {
  std::uint64_t trials;
  std::uint64_t seed;
  std::optional<int> digits;
  bool with_shape;
  bool of_cover;

  /// The column of a trial's own value.
  std::string_view value_column() const { return of_cover ? "pieces" : "safe"; }
  auto planner() const { return of_cover ? plan_cover_simulation : plan_simulation; }
};

std::uint64_t word_option(const Arguments& arguments, std::string_view name, int least,
                          std::uint64_t fallback) {
  const Integer value = arguments.integer(name).value_or(fallback);
  if (value >= least && value <= std::numeric_limits<std::uint64_t>::max())
    return static_cast<std::uint64_t>(value);
  throw InputError(
      fmt::format("{} is {}; it must be from {} to 2^64 - 1", spelled(name), brief(value), least));
}

Decimal root_to_digits(const Rational& square, int digits) {
  const Integer scale = power(10, static_cast<std::uint64_t>(digits) + 20);
  const Integer root = sqrt(numerator(square) * denominator(square) * scale * scale);
  return to_decimal(fraction(root, denominator(square) * scale), digits);
}

/// Unless told otherwise, shows the mean down to the second digit of its standard error.
void add_estimates(Record record, const SampleMoments& sample, const Sampling& sampling, Output& output) {
  const int digits = sampling.digits.value_or(estimate_digits);
  const Decimal error = root_to_digits(sample.variance / sampling.trials, digits);
  const std::int64_t digits_to_error =
      sample.variance.is_zero() ? default_digits : to_decimal(sample.mean).exponent() - error.exponent() + 2;
  const int mean_digits = sampling.digits.value_or(std::max(digits, static_cast<int>(digits_to_error)));
  record.set("trials", Field::integer(sampling.trials))
      .set("mean", Field::decimal(to_decimal(sample.mean, mean_digits)))
      .set("standard_error", Field::decimal(error))
      .set("variance", Field::decimal(to_decimal(sample.variance, digits)));
  const std::optional<ExactShape> shape = sampling.with_shape ? sample.shape() : std::nullopt;
  if (shape) {
    const Decimal size = root_to_digits(shape->squared_skewness, digits);
    record.set("skewness", Field::decimal({shape->skewed_left, size.digits(), size.exponent()}))
        .set("skewness_error", Field::decimal(root_to_digits(shape->skewness_variance, digits)))
        .set("kurtosis", Field::decimal(to_decimal(shape->kurtosis, digits)))
        .set("kurtosis_error", Field::decimal(root_to_digits(shape->kurtosis_variance, digits)));
  }
  output.add(std::move(record));
  if (shape) {
    output.note(
        "skewness and kurtosis are estimates, with the standard errors skewness_error and kurtosis_error; a "
        "normal law has 0 and 3");
  }
  if (sample.variance.is_zero())
    output.note("a standard error of 0 means only that all trials agreed; rare placements may differ");
}

using SampleHistogram = std::map<std::int64_t, std::uint64_t>;

/// Makes a record for each bar. Where there would be many, each takes an odd number of values around its own.
std::vector<Record> bar_records(const Record& labels, std::string_view column,
                                const SampleHistogram& histogram) {
  constexpr int max_bars = 60;
  const std::int64_t least = histogram.begin()->first;
  const std::int64_t width =
      (histogram.rbegin()->first - least + max_bars) / (std::int64_t{2} * max_bars) * 2 + 1;
  SampleHistogram bars;
  for (const auto& [value, trials] : histogram) bars[value - (value - least) % width + width / 2] += trials;
  std::vector<Record> records;
  records.reserve(bars.size());
  for (const auto& [value, trials] : bars)
    records.push_back(
        Record(labels).set(column, Field::integer(value)).set("trials", Field::integer(trials)));
  return records;
}

/// With `listed`, it adds a row for each trial in place of the estimates. It fills the histogram, if given
/// one.
Job sampling_job(const Question& question, const Sampling& sampling, bool listed,
                 const std::shared_ptr<SampleHistogram>& histogram, const Context& context) {
  const auto trials = static_cast<double>(sampling.trials);
  const Problem problem = question.problem();
  Cost cost = sampling.planner()(problem, {sampling.trials, sampling.seed}, context).cost;
  if (listed) cost = cost + cost_of_rows(trials, question);
  if (histogram)
    cost = cost + Cost{3 * seconds_per::random_access * trials,
                       100 * std::min(trials, approximate(problem.board.cell_count()))};
  const auto run = [=](const Context& running, Output& output) {
    Record labels = labels_of(question).set("seed", Field::integer(sampling.seed));
    if (sampling.of_cover) labels.set("quantity", Field::text("cover"));
    const std::array<std::string_view, 2> trial_columns{"trial", sampling.value_column()};
    std::uint64_t done = 0;
    Trials wanted{sampling.trials, sampling.seed};
    if (listed || histogram) {
      wanted.each = [&](std::span<const std::int64_t> values) {
        const auto field = [&](std::size_t row, std::size_t index) {
          return index == 0 ? Field::integer(done + row + 1) : Field::integer(values[row]);
        };
        if (listed) output.add_series(labels, trial_columns, values.size(), field);
        done += values.size();
        if (!histogram) return;
        for (const std::int64_t value : values) ++(*histogram)[value];
      };
    }
    const SampleMoments sample = sampling.planner()(problem, wanted, running).run(running);
    if (!listed) add_estimates(labels, sample, sampling, output);
  };
  return {cost, "the simulation of " + question.str(), run, listed ? trials : 1};
}

std::vector<std::string_view> simulation_extra_columns() {
  std::vector<std::string_view> columns(shape_columns.begin(), shape_columns.end());
  columns.insert(columns.end(), {"trial", "safe", "pieces"});
  return columns;
}

/// A row of cover times says so, as it would otherwise pass for one of safe cells.
std::vector<std::string_view> simulation_columns(const Arguments& arguments, const Sampling& sampling) {
  if (arguments.wants(sampling.of_cover ? "safe" : "pieces"))
    throw InputError("a trial has the column pieces with --of cover, and otherwise the column safe");
  std::vector<std::string_view> columns = arguments.usual_columns();
  if (arguments.has("samples")) {
    columns = {"piece", "k", "n", "p", "model", "seed", "trial", sampling.value_column()};
  } else if (arguments.wants("trial") || arguments.wants(sampling.value_column())) {
    throw InputError(fmt::format("the columns trial and {} need --samples, which gives a row for each trial",
                                 sampling.value_column()));
  }
  if (!sampling.of_cover) return columns;
  std::erase(columns, "p");
  columns.insert(columns.begin(), "quantity");
  return columns;
}

RequiredInputs simulation_needs(const Arguments& arguments, const Sampling& sampling) {
  if (!sampling.of_cover) return needs::army_or_coin;
  for (const std::string_view name : {"p", "d", "army", "coin"})
    arguments.refuse(name, "with --of cover, which adds pieces of one kind until no cell is safe");
  return needs::cover;
}

Query prepare_simulate(const Arguments& arguments, const Context& context) {
  const Sampling sampling{
      word_option(arguments, "trials", 2, default_trials), word_option(arguments, "seed", 0, default_seed),
      arguments.has("digits") ? std::optional(arguments.digits()) : std::nullopt,
      std::ranges::any_of(shape_columns, [&](std::string_view column) { return arguments.wants(column); }),
      arguments.choice("of", {"safe", "cover"}) == "cover"};
  const ParameterGrid parameters =
      parameter_grid_of(arguments, simulation_needs(arguments, sampling), context);
  const bool listed = arguments.has("samples");
  if (listed) {
    arguments.refuse("digits", "with --samples, whose values are whole numbers");
    if (sampling.with_shape)
      throw InputError("skewness and kurtosis describe a whole sample; leave out --samples");
    if (arguments.drawn() && parameters.size() > 1)
      throw InputError(
          "a picture of --samples takes one piece, board and p; leave out --samples to draw the means");
  }
  // One row would be a single point, so its trials are drawn instead.
  const auto histogram =
      arguments.drawn() && parameters.size() == 1 ? std::make_shared<SampleHistogram>() : nullptr;
  Query query = query_over(parameters, [=](const Question& question) {
    return sampling_job(question, sampling, listed, histogram, context);
  });
  query.columns = simulation_columns(arguments, sampling);
  if (!histogram && !listed) query.resumable.emplace(Resumable{parameters});
  if (!histogram) return query;
  query.picture = {Picture::Kind::bars, sampling.value_column(), "trials"};
  query.drawn_records.run = [=](const Context&) {
    return bar_records(labels_of(parameters[0]), sampling.value_column(), *histogram);
  };
  return query;
}

}  // namespace

Command simulate_command() {
  return {
      .name = "simulate",
      .positionals = "PIECE",
      .summary = "the safe proportion, or the cover time, of sampled placements",
      .description =
          "Places real pieces at random, marks what they attack, and estimates the mean and the variance of "
          "the safe proportion; or, with --of cover, those of the number of pieces after which no cell is "
          "safe. It shares nothing with the exact methods, and so checks them. A seed gives "
          "the same result for any number of threads.",
      .examples = {{"simulate queen -n 8", "compare with mean queen -n 8"},
                   {"simulate hyper-queen -k 3 -n 20 --trials 1000 --seed 7", "another sample"},
                   {"simulate queen -n 100 --columns n,skewness,kurtosis", "how near it is to a normal law"},
                   {"simulate queen -n 8 --trials 5 --samples", "the safe cells of each trial"},
                   {"simulate queen -n 100 --of cover", "how many random queens leave no cell safe"}},
      .options = random_placement_options(
          {option::coin,
           {"of", "WHAT", "safe (default), or cover: add pieces one by one until no cell is safe"},
           {"trials", "T", "number of placements, 2 or more (default 10000)"},
           {"seed", "S", "picks the sample, from 0 to 2^64 - 1 (default 1)"},
           {"samples", "", "a row for each trial, with its number of safe cells, or of pieces"},
           {"digits", "D", "significant digits (default 6, or more where the error is smaller)"}}),
      .columns = {"piece", "k", "n", "p", "model", "trials", "seed", "mean", "standard_error", "variance"},
      .extra_columns = simulation_extra_columns(),
      .methods = {simulation_methods().begin(), simulation_methods().end()},
      .picture = {Picture::Kind::lines, {}, "mean"},
      .prepare = prepare_simulate,
  };
}

}  // namespace safesquares
