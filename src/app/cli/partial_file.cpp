#include "app/cli/partial_file.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <utility>

#include "app/cli/stored_rows.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

bool is_taken(const std::string& path) {
  std::error_code error;
  return std::filesystem::exists(std::filesystem::symlink_status(path, error));
}

bool has_rows(const std::string& path) {
  StoredRows file(path);
  std::streamoff offset = file.first_row();
  return file.read_line(offset).has_value();
}

/// Whether `latest` has every row of `earlier`, in order. It may have more rows, and more columns.
bool repeats(StoredRows latest, StoredRows earlier) {
  if (std::error_code error; earlier.columns().empty())
    return std::filesystem::is_empty(earlier.path(), error);
  std::vector<std::size_t> places;
  for (const std::string& column : earlier.columns()) {
    const auto place = std::ranges::find(latest.columns(), column);
    if (place == latest.columns().end()) return false;
    places.push_back(static_cast<std::size_t>(place - latest.columns().begin()));
  }
  std::streamoff in_latest = latest.first_row();
  for (std::streamoff in_earlier = earlier.first_row(); const auto wanted = earlier.read_line(in_earlier);) {
    for (bool found = false; !found;) {
      const auto line = latest.read_line(in_latest);
      if (!line || line->size() != latest.columns().size()) return false;
      found = std::ranges::equal(*wanted, places, {}, {},
                                 [&](std::size_t place) -> const std::string& { return (*line)[place]; });
    }
  }
  return earlier.at_end();
}

/// A file that cannot be read may hold anything, so it is never removed.
bool is_readable(const std::string& path) { return ::access(path.c_str(), R_OK) == 0; }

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
    if (whole_lines) {
      if (::ftruncate(descriptor_, static_cast<off_t>(written_)) != 0) ::unlink(path_.c_str());
      ::lseek(descriptor_, 0, SEEK_END);
    }
    throw;
  }
}

bool is_file(const std::string& path) {
  std::error_code error;
  return std::filesystem::is_regular_file(path, error);
}

std::vector<std::string> partial_files(const std::string& output) {
  const std::filesystem::path first = partial_path(output);
  const std::string prefix = first.filename().string() + '.';
  std::vector<std::string> paths;
  std::error_code error;
  // The numbers have gaps where files were removed.
  for (const auto& entry : std::filesystem::directory_iterator(first.parent_path() / ".", error)) {
    const std::string name = entry.path().filename().string();
    if (name.starts_with(prefix) && name.size() > prefix.size() &&
        name.find_first_not_of("0123456789", prefix.size()) == std::string::npos)
      paths.push_back((first.parent_path() / name).string());
  }
  std::ranges::sort(paths);
  paths.insert(paths.begin(), first.string());
  std::erase_if(paths, [](const std::string& path) { return !is_file(path); });
  return paths;
}

PartialFile::PartialFile(std::string output, PartialSetup setup)
    : output_(std::move(output)),
      setup_(std::move(setup)),
      file_(claim()),
      table_(file_.number(), partial_path(output_), Format::csv) {}

Descriptor PartialFile::claim() {
  const std::string path = partial_path(output_);
  if (is_taken(path)) {
    for (int number = 1; earlier_.empty() || is_taken(earlier_); ++number)
      earlier_ = fmt::format("{}.{}", path, number);
    if (std::rename(path.c_str(), earlier_.c_str()) != 0) throw_file_error("move", path);
    std::ranges::replace(setup_.redundant, path, earlier_);
  }
  Descriptor file = create_like(path, output_);
  if (!file.is_open()) throw_file_error("write", path);
  return file;
}

void PartialFile::begin(std::vector<std::string> columns) {
  if (!setup_.stamp.empty()) columns.emplace_back(stamp_column);
  table_.writer().begin(columns);
}

Field PartialFile::next_stamp() {
  return std::exchange(stamp_written_, true) ? Field() : Field::text(setup_.stamp);
}

void PartialFile::row(const Row& row) {
  Row stamped;
  stamped.reserve(row.size() + 1);
  stamped.assign(row.begin(), row.end());
  if (!setup_.stamp.empty()) stamped.push_back(next_stamp());
  table_.writer().row(std::move(stamped));
}

void PartialFile::rows(RowSeries series) {
  if (!setup_.stamp.empty() && series.first < series.end) {
    series.sources.emplace_back();
    series.pattern.push_back(next_stamp());
    send_rows({series.pattern, series.sources, series.field, series.first, series.first + 1},
              table_.writer());
    series.pattern.back() = Field();
    ++series.first;
  }
  send_rows(series, table_.writer());
}

/// Where there are no locks, a second run may have moved the file aside. Gives nothing if it is gone.
std::string PartialFile::own_path() const {
  for (const std::string& path : partial_files(output_))
    if (file_.is_named(path)) return path;
  return "";
}

void PartialFile::remove_repeated(const std::string& own) {
  for (const std::string& path : partial_files(output_)) {
    // FILE.partial is this run's, or that of a second run which is still going.
    if (path == own || path == partial_path(output_)) continue;
    if (is_readable(path) && repeats(StoredRows(own), StoredRows(path))) ::unlink(path.c_str());
  }
}

void PartialFile::finish() {
  for (const std::string& path : setup_.redundant)
    if (!file_.is_named(path)) ::unlink(path.c_str());
  const std::string kept = resume_path(output_);
  if (is_file(kept) && is_readable(kept) && StoredRows(kept).stamp()) ::unlink(kept.c_str());
  const std::string own = own_path();
  if (own.empty()) return;
  remove_repeated(own);
  if (!setup_.kept || is_taken(kept) || std::rename(own.c_str(), kept.c_str()) != 0) ::unlink(own.c_str());
}

std::string PartialFile::leave() {
  std::string own = own_path();
  if (!own.empty() && has_rows(own)) {
    remove_repeated(own);
    return own;
  }
  ::unlink(own.c_str());
  const std::string path = partial_path(output_);
  if (!is_taken(path)) std::rename(earlier_.c_str(), path.c_str());
  return "";
}

std::string PartialFile::earlier_note() const {
  return is_taken(earlier_) ? fmt::format("the rows of an earlier run are now in '{}'", printable(earlier_))
                            : "";
}

}  // namespace safesquares
