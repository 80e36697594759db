// Reads back the rows that a run left in FILE or FILE.partial, and matches them to the jobs of a table. All
// that is known of the files of older releases is in its source.
#pragma once

#include <cstddef>
#include <fstream>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "app/queries/prepared_table.hpp"
#include "safesquares/report.hpp"
#include "safesquares/request.hpp"

namespace safesquares {

/// The last column of FILE.partial. Its first row holds the stamp, which says what was asked.
inline constexpr std::string_view stamp_column = "question";

/// Whether the column's values are rounded, even where they look whole.
bool is_rounded(std::string_view column);

/// The rows of a file that may be larger than the memory. It may be renamed while it is open.
class StoredRows {
 public:
  using Line = std::vector<std::string>;

  static bool reads(Format format) {
    return format == Format::csv || format == Format::json || format == Format::bfile;
  }

  /// Throws `IoError` if it cannot be read.
  explicit StoredRows(std::string path, Format format = Format::csv);

  const std::string& path() const { return path_; }
  /// Leaves out the stamp's column. A b-file names none, nor does a file that starts with no whole line.
  const Line& columns() const { return columns_; }
  const std::optional<std::string>& stamp() const { return stamp_; }
  std::streamoff first_row() const { return first_row_; }

  /// Reads the line that starts at `offset`, which moves to the next line. Gives nothing at the end, and at a
  /// torn line. Any thread may call it.
  std::optional<Line> read_line(std::streamoff& offset);
  /// Whether the last reading met the end of the file.
  bool at_end() const { return file_.eof(); }

 private:
  std::optional<std::string> read_text(std::streamoff& offset);

  std::string path_;
  Format format_;
  std::mutex mutex_;
  std::ifstream file_;
  std::streamoff position_ = 0;
  Line columns_;
  bool has_stamp_column_ = false;
  std::optional<std::string> stamp_;
  std::streamoff first_row_ = 0;
};

/// Whether the labels show all that can differ from row to row. One row that is computed again then confirms
/// the rest of the question, such as the digits.
bool rows_show_question(const PreparedTable& table);

/// Spells the request without what cannot change a row, and without the lists whose values the rows show. So
/// a table may be resumed with more threads, or with a longer range.
std::string question_stamp(const Request& request, const PreparedTable& table);

/// A job's rows, which follow one another in a file.
struct StoredJob {
  std::shared_ptr<StoredRows> file;
  std::streamoff first = 0;
  std::size_t rows = 0;
};
using StoredJobs = std::map<std::size_t, StoredJob>;

/// Says why no file can give this table a row, or nothing if one can.
std::string obstacle_to_resuming(const PreparedTable& table);
/// Says why a FILE.partial that an older release wrote for this table is of no use, or nothing if it is not
/// such.
std::string obstacle_from_old_release(const StoredRows& file, const PreparedTable& table);

class JobMatcher {
 public:
  /// Whether a row that is no job's shows the file to be of another question.
  enum class OtherRows { refused, passed_over };

  /// There must be no obstacle to resuming the table.
  explicit JobMatcher(const PreparedTable& table);

  /// Finds the jobs whose rows are all there, and proven. A refusal is an `InputError` with the reason.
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
