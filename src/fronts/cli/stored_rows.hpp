// Reads back what a run left in FILE.partial.
#pragma once

#include <cstddef>
#include <fstream>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "safesquares/table.hpp"

namespace safesquares {

/// Keeps the question in an extended attribute, so that the file stays plain CSV. Some file systems have no
/// such attributes, and a copy may lose them, so a file may have no stamp.
void write_stamp(const Descriptor& file, std::string_view stamp);
std::optional<std::string> read_stamp(const std::string& path);

/// The field that CSV spells so in this column. Empty for a number that the program would spell otherwise.
std::optional<Field> stored_field(std::string_view column, const std::string& text);

/// The lines of a CSV file that may be larger than the memory. It may be renamed while it is open.
class StoredRows {
 public:
  /// Throws `IoError` if it cannot be read.
  explicit StoredRows(std::string path);

  const std::string& path() const { return path_; }

  /// The fields of the line that starts at `offset`, which moves to the next line. Empty at the end, and at a
  /// torn line. Any thread may call it.
  std::optional<std::vector<std::string>> read_line(std::streamoff& offset);

 private:
  std::string path_;
  std::mutex mutex_;
  std::ifstream file_;
  std::streamoff position_ = 0;
};

}  // namespace safesquares
