// A request that has been checked and admitted, and is ready to run.
#pragma once

#include <string>
#include <vector>

#include "app/queries/advice.hpp"
#include "app/queries/command.hpp"
#include "app/queries/expect.hpp"

namespace safesquares {

class PreparedTable {
 public:
  /// Plans every row. With `drawn`, the command must have a picture. Throws `Refusal` for too much work.
  PreparedTable(const Request& request, const Context& context, bool drawn = false);
  PreparedTable(const PreparedTable&) = delete;
  PreparedTable& operator=(const PreparedTable&) = delete;
  ~PreparedTable() = default;

  const std::vector<std::string>& columns() const { return columns_; }
  /// Under the options of the request.
  const Context& context() const { return context_; }
  const Picture& picture() const { return query_.picture; }
  /// On one core.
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
  /// The first jobs. Later ones are planned again when their turn comes, to bound the memory.
  std::vector<Job> jobs_;
  std::function<Job(std::size_t)> stored_;
  Job marks_;
  double seconds_ = 0;
  double rows_ = 0;
  bool unfinished_ = false;
};

/// Rethrows the error being handled. One that blames a column names the option instead, and a refusal gets
/// its ways out.
[[noreturn]] void rethrow_for(const Request& request, const Admission& admit, const Context& context);

}  // namespace safesquares
