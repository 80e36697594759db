#include "app/queries/prepared_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <numeric>

#include "app/queries/command.hpp"
#include "app/queries/ordered_output.hpp"
#include "app/queries/value_rows.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/unit_costs.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr std::uint64_t max_kept_jobs = 16'384;
/// A planned job holds a few kilobytes, and all together may take only a small share of the memory.
constexpr std::uint64_t memory_for_a_kept_job = 32'768;
/// Planning stops after the first round with an error.
constexpr std::size_t jobs_per_round = 4096;
constexpr std::size_t jobs_per_task = 128;
/// No estimate includes the time to plan a job and to write its row.
constexpr double seconds_per_job = 200 * seconds_per::allocation;
/// Less work than this is done before a second thread would have started.
constexpr double least_seconds_for_threads = 1e-3;

/// Bad input comes first, then a refusal that no force would lift, and an earlier row before a later one.
void rethrow_first(const std::vector<std::exception_ptr>& errors) {
  std::exception_ptr too_large;
  std::exception_ptr too_slow;
  for (const std::exception_ptr& error : errors) {
    try {
      if (error) std::rethrow_exception(error);
    } catch (const TooSlowError&) {
      if (!too_slow) too_slow = error;
    } catch (const TooLargeError&) {
      if (!too_large) too_large = error;
    }
  }
  if (too_large || too_slow) std::rethrow_exception(too_large ? too_large : too_slow);
}

/// Every table shows how its board differs from a whole box: after n, or after k where it is about every n.
void add_board_columns(std::vector<std::string_view>& columns, const Arguments& arguments) {
  std::vector<std::string_view> added;
  for (const std::string_view option : {"without", "where"}) {
    if (arguments.has(option)) added.push_back(option);
  }
  if ((arguments.has("torus") || arguments.has("wrap")) && std::ranges::count(columns, "model") == 0)
    added.emplace_back("model");
  const auto last = std::ranges::find(columns, std::ranges::count(columns, "n") > 0 ? "n" : "k");
  if (last != columns.end()) columns.insert(last + 1, added.begin(), added.end());
}

}  // namespace

PreparedTable::PreparedTable(const Request& request, const Context& context, bool drawn, Unplanned /*tag*/)
    : command_(find_command(request.command())),
      arguments_(request, command_, drawn),
      context_(arguments_.applied_to(context)) {}

PreparedTable::PreparedTable(const Request& request, const Context& context, bool drawn)
    : PreparedTable(request, context, drawn, Unplanned()) {
  // Changed requests are tried only where preparing one reads no file, and has just proved quick.
  TrialPlanner plan_trial;
  try {
    prepare_query();
    if (command_.positionals != "FILE") plan_trial = trial_planner(drawn);
    plan_jobs();
  } catch (const Error&) {
    rethrow_for(request, plan_trial, context);
  }
}

TrialPlanner PreparedTable::trial_planner(bool drawn) {
  return [drawn](const Request& changed, const Context& context) {
    PreparedTable trial(changed, context, drawn, Unplanned());
    trial.prepare_query();
    trial.plan_jobs();
    return trial.work_seconds_;
  };
}

void PreparedTable::prepare_query() {
  const bool drawn = arguments_.drawn();
  if (drawn && command_.picture.kind == Picture::Kind::none)
    throw InputError(fmt::format("--plot has no meaning for '{}'; leave it out", command_.name));
  query_ = command_.prepare(arguments_, context_);
  if (query_.picture.kind == Picture::Kind::none) query_.picture = command_.picture;
  if (arguments_.has("expect")) judge_ = read_expectation(arguments_, context_);
  if (drawn && query_.picture.kind == Picture::Kind::bars) check_drawn_questions(query_.job_count);
  pick_columns();
  if (query_.drawn_records.run) check_resource_limits(query_.drawn_records.cost, context_, "the picture");
}

void PreparedTable::pick_columns() {
  std::vector<std::string_view> known = query_.columns.empty() ? arguments_.usual_columns() : query_.columns;
  add_board_columns(known, arguments_);
  for (const std::string_view option : {"order", "attacked"}) {
    if (arguments_.has(option)) known.insert(std::ranges::find(known, "model") + 1, option);
  }
  columns_ = arguments_.picked_columns();
  if (columns_.empty()) columns_.assign(known.begin(), known.end());
  const auto is_known = [&](std::string_view name) { return std::ranges::find(known, name) != known.end(); };
  known.insert(known.end(), command_.extra_columns.begin(), command_.extra_columns.end());
  for (const std::string_view part : {"numerator", "denominator"})
    if (is_known("exact") && !is_known(part)) known.push_back(part);
  for (const std::string& column : columns_) {
    if (!is_known(column))
      throw InputError(
          fmt::format("this table has no column {}{}", in_quotes(column), suggestion_among(column, known)));
    if (arguments_.has("decimal-only") && (column == "numerator" || column == "denominator"))
      throw InputError(
          fmt::format("--decimal-only leaves no fraction for the column {}; leave one of them out", column));
  }
}

void PreparedTable::plan_jobs() {
  costs_.resize(query_.job_count);
  jobs_.resize(std::min<std::uint64_t>(
      {query_.job_count, max_kept_jobs, 1 + context_.max_memory() / memory_for_a_kept_job}));
  for (std::size_t first = 0; first < costs_.size(); first += jobs_per_round) {
    const std::size_t count = std::min(jobs_per_round, costs_.size() - first);
    std::vector<std::exception_ptr> errors(count);
    std::vector<double> rows(count);
    parallel_for(context_, (count + jobs_per_task - 1) / jobs_per_task, [&](std::size_t task) {
      for (std::size_t i = task * jobs_per_task; i < std::min(count, (task + 1) * jobs_per_task); ++i) {
        context_.throw_if_stopped();
        try {
          Job job = query_.plan_job(first + i);
          check_resource_limits(job.cost, context_, job.label);
          costs_[first + i] = job.cost;
          rows[i] = job.rows;
          if (first + i < jobs_.size()) jobs_[first + i] = std::move(job);
        } catch (const Error&) {
          errors[i] = std::current_exception();
        }
      }
    });
    rethrow_first(errors);
    for (Cost& cost : std::span(costs_).subspan(first, count)) {
      work_seconds_ += cost.seconds;
      cost.seconds += seconds_per_job;
      seconds_ += cost.seconds;
    }
    rows_ = std::reduce(rows.begin(), rows.end(), rows_);
    if (costs_.size() == 1) return;
    const bool whole = first + count == costs_.size();
    check_resource_limits({seconds_, 0}, context_,
                          whole ? "the whole table" : "the start of the table alone");
  }
}

/// A batch fits in memory all at once, so its jobs may overlap, and their rows wait, in any way.
std::size_t PreparedTable::end_of_batch(std::size_t first) const {
  double bytes = costs_[first].bytes;
  std::size_t end = first + 1;
  for (; end < costs_.size(); ++end) {
    bytes += costs_[end].bytes;
    if (!affordable({0, bytes}, context_)) break;
  }
  return end;
}

Outcome PreparedTable::run_alone(std::size_t job, TableSink& sink) const {
  sink.begin(columns_);
  OrderedOutput output({sink, columns_, nullptr, nullptr}, {&costs_[job], 1}, context_.with_progress({}));
  output.run(0, [&] { return query_.plan_job(job); });
  output.rethrow_error();
  return output.outcome();
}

Outcome PreparedTable::run(TableSink& sink, const std::function<void(const Record&)>& draw) {
  sink.begin(columns_);
  OrderedOutput output({sink, columns_, judge_, query_.drawn_records.run ? nullptr : draw}, costs_, context_);
  const auto run_job = [&](std::size_t index) {
    output.run(index, [&] {
      if (Job stored = stored_ ? stored_(index) : Job(); stored.run) return stored;
      return index < jobs_.size() ? std::move(jobs_[index]) : query_.plan_job(index);
    });
  };
  try {
    for (std::size_t first = 0, end = 0; first < costs_.size(); first = end) {
      end = end_of_batch(first);
      if (end == first + 1 || seconds_ < least_seconds_for_threads) {
        for (std::size_t index = first; index < end; ++index) run_job(index);
      } else {
        parallel_for_workers(context_, end - first,
                             [&](std::size_t task, std::size_t) { run_job(first + task); });
      }
      output.rethrow_error();
    }
  } catch (const Interrupted&) {
    try {
      output.write_waiting_rows();
    } catch (const InputError&) {
      // A b-file may refuse a row, but the interruption is what the caller must hear of.
    }
    sink.interrupt();
    throw;
  } catch (const TooSlowError&) {
    rethrow_for(Request(arguments_.command()), {}, context_);
  }
  if (query_.finish) output.run_last(query_.finish);
  if (draw && query_.drawn_records.run) {
    for (const Record& record : query_.drawn_records.run(context_)) draw(record);
  }
  unfinished_ = output.outcome() == Outcome::undecided && arguments_.has("time-limit");
  sink.end(output.outcome());
  return output.outcome();
}

}  // namespace safesquares
