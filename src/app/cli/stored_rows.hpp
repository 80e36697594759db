// Reads back the rows that a run left in FILE or FILE.partial.
#pragma once

#include <cstddef>
#include <fstream>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "safesquares/report.hpp"

namespace safesquares {

/// The last column of FILE.partial. Its first row holds the stamp, which says what was asked.
inline constexpr std::string_view stamp_column = "question";

/// Whether the column's values are rounded, even where they look whole.
bool is_rounded(std::string_view column);

/// The field that CSV spells so in this column. Empty for a number that the program would spell otherwise.
std::optional<Field> stored_field(std::string_view column, const std::string& text);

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
  /// Without the stamp's. Empty for a b-file, which names none, and where the file starts with no whole line.
  const Line& columns() const { return columns_; }
  const std::optional<std::string>& stamp() const { return stamp_; }
  std::streamoff first_row() const { return first_row_; }

  /// The fields of the line that starts at `offset`, which moves to the next line. Empty at the end, and at a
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

}  // namespace safesquares
