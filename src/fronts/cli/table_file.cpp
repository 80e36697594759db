#include "cli/table_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <iterator>
#include <utility>

#include "cli/stored_rows.hpp"
#include "core/unicode.hpp"
#include "safesquares/errors.hpp"
#include "writers/writer.hpp"

namespace safesquares {
namespace {

/// Whether anything follows the first line.
bool has_rows(const std::string& path) {
  std::ifstream file(path);
  std::string head;
  return std::getline(file, head) && file.peek() != std::ifstream::traits_type::eof();
}

bool is_taken(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

}  // namespace

TableFile::TableFile(int descriptor, std::string path, Format format)
    : descriptor_(descriptor),
      path_(std::move(path)),
      on_terminal_(::isatty(descriptor) != 0),
      writer_(format == Format::text ? text_writer(buffer_, /*shorten=*/on_terminal_)
                                     : make_writer(format, buffer_)) {
  buffer_.exceptions(std::ios::badbit);
}

bool TableFile::is_full() const { return buffer_.view().size() >= std::size_t{1} << 16; }

void TableFile::flush(bool whole_lines) {
  const std::string bytes = std::move(buffer_).str();
  buffer_.str({});
  if (!bytes.empty()) mid_line_ = !bytes.ends_with('\n');
  std::string_view rest = bytes;
  try {
    write_bytes(descriptor_, rest, path_);
    written_ += bytes.size();
  } catch (const IoError&) {
    // A number that is cut short would look like another number.
    const std::string_view sent(bytes.data(), bytes.size() - rest.size());
    written_ += sent.rfind('\n') + 1;
    if (whole_lines && ::ftruncate(descriptor_, static_cast<off_t>(written_)) != 0) ::unlink(path_.c_str());
    throw;
  }
}

PartialFile::PartialFile(const std::string& output, const PartialSetup& setup)
    : path_(output + ".partial"),
      resumed_(setup.resumed),
      file_(claim()),
      table_(file_.number(), path_, Format::csv) {
  write_stamp(file_, setup.stamp);
}

Descriptor PartialFile::claim() {
  if (is_taken(path_)) {
    const Descriptor old(::open(path_.c_str(), O_RDONLY | O_NONBLOCK | O_CLOEXEC));
    if (old.is_open()) lock_or_refuse(old, path_);
    for (int number = 1; earlier_.empty() || is_taken(earlier_); ++number)
      earlier_ = fmt::format("{}.{}", path_, number);
    if (std::rename(path_.c_str(), earlier_.c_str()) != 0) throw_file_error("move", path_);
  }
  Descriptor file(::open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_APPEND | O_CLOEXEC, 0666));
  if (!file.is_open()) throw_file_error("write", path_);
  ::flock(file.number(), LOCK_EX | LOCK_NB);
  return file;
}

bool PartialFile::repeats_earlier() const {
  std::error_code error;
  if (earlier_.empty() || !std::filesystem::is_regular_file(earlier_, error)) return false;
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream earlier(earlier_);
  std::ifstream latest(path_);
  return earlier && std::mismatch(Bytes(earlier), Bytes(), Bytes(latest), Bytes()).first == Bytes();
}

void PartialFile::drop_repeated_earlier() {
  if (repeats_earlier() && ::unlink(earlier_.c_str()) == 0) earlier_.clear();
}

void PartialFile::discard() {
  for (const std::string& path : resumed_)
    ::unlink((path == path_ ? std::exchange(earlier_, {}) : path).c_str());
  drop_repeated_earlier();
  ::unlink(path_.c_str());
}

std::string PartialFile::leave() {
  if (has_rows(path_)) {
    drop_repeated_earlier();
    return fmt::format("the finished rows are in '{}'", printable(path_));
  }
  ::unlink(path_.c_str());
  if (!earlier_.empty() && std::rename(earlier_.c_str(), path_.c_str()) == 0) earlier_.clear();
  return "";
}

std::string PartialFile::earlier_note() const {
  return earlier_.empty() ? ""
                          : fmt::format("the rows of an earlier run are now in '{}'", printable(earlier_));
}

}  // namespace safesquares
