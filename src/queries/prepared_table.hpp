// A request that has been checked and admitted, and is ready to run.
#pragma once

#include <string>
#include <vector>

#include "queries/command.hpp"
#include "queries/expect.hpp"

namespace safesquares {

class PreparedTable {
 public:
  /// Plans every row. With `drawn`, the command must have a picture.
  PreparedTable(const Request& request, const Context& context, bool drawn = false);
  PreparedTable(const PreparedTable&) = delete;
  PreparedTable& operator=(const PreparedTable&) = delete;
  ~PreparedTable() = default;

  const std::vector<std::string>& columns() const { return columns_; }
  const Picture& picture() const { return query_.picture; }
  /// On one core.
  double estimated_seconds() const { return seconds_; }
  std::size_t job_count() const { return costs_.size(); }

  /// Call it once. `draw` sees, in order, every record that belongs in the picture.
  Outcome run(TableSink& sink, const std::function<void(const Record&)>& draw = {});

 private:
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
  Job marks_;
  double seconds_ = 0;
};

}  // namespace safesquares
