#include <fmt/core.h>

#include <limits>

#include "numbers/integers.hpp"
#include "placements/simulation_plan.hpp"
#include "queries/sweep.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr int estimate_digits = 6;

struct Sampling {
  std::uint64_t trials;
  std::uint64_t seed;
  std::optional<int> digits;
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
Record describe_sample(Record record, const SampleMoments& sample, const Sampling& sampling) {
  const int digits = sampling.digits.value_or(estimate_digits);
  const Decimal error = root_to_digits(sample.variance / sampling.trials, digits);
  const std::int64_t telling =
      sample.variance.is_zero() ? default_digits : to_decimal(sample.mean).exponent() - error.exponent() + 2;
  const int mean_digits = sampling.digits.value_or(std::max(digits, static_cast<int>(telling)));
  return std::move(record)
      .set("trials", Field::integer(sampling.trials))
      .set("seed", Field::integer(sampling.seed))
      .set("mean", Field::decimal(to_decimal(sample.mean, mean_digits)))
      .set("standard_error", Field::decimal(error))
      .set("variance", Field::decimal(to_decimal(sample.variance, digits)));
}

Query prepare_simulate(const Arguments& arguments, const Context& context) {
  const Sampling sampling{word_option(arguments, "trials", 2, default_trials),
                          word_option(arguments, "seed", 0, default_seed),
                          arguments.has("digits") ? std::optional(arguments.digits()) : std::nullopt};
  return query_over(Sweep(arguments), [=](const Question& question) {
    const auto plan = plan_simulation(*question.board, question.piece, *question.p, sampling.trials,
                                      sampling.seed, question.model, context);
    return Job{plan.cost, "the simulation of " + question.str(), std::string(try_fewer_trials),
               [=](const Context& running, Output& output) {
                 const SampleMoments sample = plan.run(running);
                 output.add(describe_sample(question.labels(), sample, sampling));
                 if (sample.variance.is_zero()) {
                   output.note(
                       "a standard error of 0 means only that all trials agreed; rare placements may differ");
                 }
               }};
  });
}

}  // namespace

Command simulate_command() {
  return {
      .name = "simulate",
      .positionals = "PIECE",
      .summary = "the safe proportion of sampled placements",
      .description =
          "Places real pieces at random, marks what they attack, and estimates the mean and the variance of "
          "the safe proportion. It shares nothing with the exact methods, and so checks them. A seed gives "
          "the "
          "same result for any number of threads.",
      .examples = {{"simulate queen -n 8", "compare with mean queen -n 8"},
                   {"simulate hyper-queen -k 3 -n 20 --trials 1000 --seed 7", "another sample"}},
      .options = {option::n,
                  option::k,
                  option::p,
                  option::d,
                  option::placement,
                  option::own_cell,
                  option::torus,
                  {"trials", "T", "number of placements, 2 or more (default 10000)"},
                  {"seed", "S", "picks the sample, from 0 to 2^64 - 1 (default 1)"},
                  {"digits", "D", "significant digits (default 6, or more where the error is smaller)"}},
      .columns = {"piece", "k", "n", "p", "model", "trials", "seed", "mean", "standard_error", "variance"},
      .methods = {simulation_methods().begin(), simulation_methods().end()},
      .picture = {Picture::Kind::lines, {}, "mean"},
      .prepare = prepare_simulate,
  };
}

}  // namespace safesquares
