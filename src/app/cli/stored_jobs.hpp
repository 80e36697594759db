// Matches the rows in a file to the jobs of a table.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "app/cli/stored_rows.hpp"
#include "app/queries/prepared_table.hpp"

namespace safesquares {

/// A job's rows, which follow one another in a file.
struct StoredJob {
  std::shared_ptr<StoredRows> file;
  std::streamoff first = 0;
  std::size_t rows = 0;
};
using StoredJobs = std::map<std::size_t, StoredJob>;

/// Why no file can give this table a row; empty if one can.
std::string obstacle_to_resuming(const PreparedTable& table);

class JobMatcher {
 public:
  /// Whether a row that is no job's shows the file to be of another question.
  enum class OtherRows { refused, passed_over };

  /// There must be no obstacle to resuming the table.
  explicit JobMatcher(const PreparedTable& table);

  /// The jobs whose rows are all there, and proven. A refusal is an `InputError` with the reason.
  StoredJobs finished_jobs(const std::shared_ptr<StoredRows>& file, OtherRows others) const;

 private:
  std::string key_of(const std::function<std::string(std::size_t)>& text_at) const;
  bool is_finished(const StoredRows::Line& line) const;
  Rational share_of(const StoredRows::Line& line) const;

  const PreparedTable& table_;
  std::vector<std::size_t> places_;
  std::unordered_map<std::string, std::size_t> jobs_;
};

enum class Comparison { same, other_witness, out_of_time };

/// Computes the job again. Throws `InputError` with the first value that differs from the stored one.
Comparison compare_with_stored(const PreparedTable& table, std::size_t job, const StoredJob& stored);

/// Makes the table add these rows instead of computing them.
void take_stored_jobs(PreparedTable& table, StoredJobs stored);

}  // namespace safesquares
