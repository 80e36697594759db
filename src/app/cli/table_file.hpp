// A table on its way to a file or a stream.
#pragma once

#include <memory>
#include <sstream>
#include <string>

#include "base/files.hpp"
#include "safesquares/report.hpp"

namespace safesquares {

/// A writer over a buffer. Its owner flushes it between rows, so a row is never half written by choice.
class TableFile {
 public:
  TableFile(int descriptor, std::string path, Format format);

  TableSink& writer() { return *writer_; }
  bool is_full() const;
  bool is_empty() const { return buffer_.view().empty(); }
  bool ends_mid_line_on_terminal() const { return on_terminal_ && mid_line_; }
  /// On failure, drops what is left. With `whole_lines`, it then also cuts a broken line off the file.
  void flush(bool whole_lines = false);

 private:
  int descriptor_;
  std::string path_;
  bool on_terminal_;
  bool mid_line_ = false;
  std::ostringstream buffer_;
  std::unique_ptr<TableSink> writer_;
  std::size_t written_ = 0;
};

}  // namespace safesquares
