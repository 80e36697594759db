// A request that has been checked, fits the limits on time and memory, and is ready to run.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/queries/advice.hpp"
#include "app/queries/command.hpp"

namespace safesquares {

class PreparedTable {
 public:
  /// Plans every row. With `drawn`, the command must have a picture. Throws `Refusal` for too much work.
  PreparedTable(const Request& request, const Context& context, bool drawn = false);
  PreparedTable(const PreparedTable&) = delete;
  PreparedTable& operator=(const PreparedTable&) = delete;
  ~PreparedTable() = default;

  /// Plans the changed requests that a refusal may suggest.
  static TrialPlanner trial_planner(bool drawn = false);

  const std::vector<std::string>& columns() const { return columns_; }
  /// The context has the options of the request applied.
  const Context& context() const { return context_; }
  const Picture& picture() const { return query_.picture; }
  /// The estimate is for one core.
  double estimated_seconds() const { return seconds_; }
  double estimated_rows() const { return rows_; }

  std::size_t job_count() const { return costs_.size(); }

  const Command& command() const { return command_; }
  const Arguments& arguments() const { return arguments_; }
  const Query& query() const { return query_; }
  Cost cost_of(std::size_t job) const { return costs_[job]; }

  /// Runs one job by itself, apart from the table.
  Outcome run_alone(std::size_t job, TableSink& sink) const;
  /// `stored` gives a job that adds rows of an earlier run, or one without `run` where there are none.
  void take_rows_from(std::function<Job(std::size_t)> stored) { stored_ = std::move(stored); }

  /// Call it once. `draw` sees, in order, every record that belongs in the picture.
  Outcome run(TableSink& sink, const std::function<void(const Record&)>& draw = {});
  /// Whether a time limit left a row unproven. It is known by the time that the sink's `end` is called.
  bool is_unfinished() const { return unfinished_; }

 private:
  struct Unplanned {};
  PreparedTable(const Request& request, const Context& context, bool drawn, Unplanned /*tag*/);

  void prepare_query();
  void pick_columns();
  void plan_jobs();
  std::size_t end_of_batch(std::size_t first) const;

  Command command_;
  Arguments arguments_;
  Context context_;
  Query query_;
  RowJudge judge_;
  std::vector<std::string> columns_;
  std::vector<Cost> costs_;
  /// Only the first jobs are kept. Later ones are planned again when their turn comes, to bound the memory.
  std::vector<Job> jobs_;
  std::function<Job(std::size_t)> stored_;
  double seconds_ = 0;
  /// This leaves out the time to plan jobs and write their rows, so it is 0 where the answer is plain at
  /// once.
  double work_seconds_ = 0;
  double rows_ = 0;
  bool unfinished_ = false;
};

/// Runs a request into a sink that keeps its rows, and draws it too if there is a path. Such rows count
/// against `max_memory`, unlike those that are written as they come. The sink needs `bytes_per_field` for a
/// short value.
Outcome keep_table(const Request& request, const std::optional<std::string>& plot_path, TableSink& sink,
                   const Context& context, double bytes_per_field = sizeof(Field));

}  // namespace safesquares
