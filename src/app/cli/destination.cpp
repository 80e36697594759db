#include "app/cli/destination.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <fstream>

#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr int bar_width = 30;

/// Runs a step of the clean-up, where a second failure must not hide the first.
template <typename Step>
bool succeeds(Step step) noexcept {
  try {
    step();
    return true;
  } catch (const std::exception&) {
    return false;
  }
}

/// A pipe does not tell which file it was fed from, so the contents are compared.
void check_not_piped_in(const std::string& path, std::string_view input) {
  std::error_code missing;
  const std::uintmax_t size = std::filesystem::file_size(path, missing);
  if (missing || size == 0 || size > input.size()) return;
  std::string contents(size, '\0');
  std::ifstream(path, std::ios::binary).read(contents.data(), std::ssize(contents));
  if (::memmem(input.data(), input.size(), contents.data(), contents.size()) != nullptr)
    throw InputError(fmt::format("-o would overwrite the input {}; name another file", in_quotes(path)));
}

}  // namespace

void ProgressBar::start(double estimated_seconds) {
  estimated_seconds_ = estimated_seconds;
  last_report_time_ = Clock::now();
}

void ProgressBar::draw() {
  using Seconds = std::chrono::duration<double>;
  const auto now = Clock::now();
  const auto elapsed = std::chrono::duration_cast<std::chrono::seconds>(now - started_).count();
  if (!on_terminal_ || estimated_seconds_ == 0 || elapsed < 1) return;
  if (const double reported = reported_; reported != last_report_) {
    last_report_ = reported;
    last_report_time_ = now;
  }
  // Between reports, the bar creeps on at the estimated pace, ever more slowly, and never fills.
  const double left = std::max(1 - last_report_, 1e-3);
  const double pace = Seconds(now - last_report_time_).count() / (left * estimated_seconds_);
  shown_ = std::min(std::max(shown_, 1 - left * std::exp(-1.5 * pace)), 0.99);
  const int filled = static_cast<int>(shown_ * bar_width);
  std::array<char, 80> line{};
  fmt::format_to_n(line.data(), line.size() - 1, "\r[{:#<{}}{:.<{}}] {:2}%  {}:{:02}", "", filled, "",
                   bar_width - filled, static_cast<int>(shown_ * 100), elapsed / 60, elapsed % 60);
  std::fputs(line.data(), stderr);
  drawn_ = true;
}

void ProgressBar::erase() {
  if (drawn_) std::fputs("\r\033[K", stderr);
  drawn_ = false;
}

void print_message(std::string_view message) {
  if (!message.empty())
    std::fprintf(stderr, "safesquares: %.*s\n", static_cast<int>(message.size()), message.data());
}

void Destination::open(const Invocation& invocation, PreparedTable& table) {
  const std::string& path = invocation.output;
  if (!is_stream(path)) check_not_piped_in(path, table.query().standard_input);
  const PartialSetup partial = is_stream(path) ? PartialSetup() : read_earlier_runs(table, invocation);
  // Opening a pipe waits for its reader, which must not keep the lock.
  Descriptor stream = is_stream(path) ? open_stream(path) : Descriptor();
  const std::scoped_lock lock(mutex_);
  if (abandoned_) throw Interrupted();
  path_ = path;
  source_ = &table;
  stream_ = std::move(stream);
  if (!stream_.is_open()) {
    replacement_.emplace(path);
    partial_.emplace(path, partial);
  }
  table_.emplace(replacement_ ? replacement_->descriptor() : stream_.number(), path, invocation.format);
  bar_.start(table.estimated_seconds());
}

Context::Progress Destination::progress() {
  if (!bar_.is_visible()) return {};
  return [this](double share) { bar_.report(share); };
}

TableSink& Destination::writer() {
  if (abandoned_) throw Interrupted();
  return table_->writer();
}

void Destination::begin(const std::vector<std::string>& columns) {
  const std::scoped_lock lock(mutex_);
  if (partial_) partial_->begin(columns);
  writer().begin(columns);
}

void Destination::row(Row row) {
  const std::scoped_lock lock(mutex_);
  if (partial_) partial_->row(row);
  writer().row(std::move(row));
  after_rows();
}

void Destination::rows(const RowSeries& series) {
  const std::scoped_lock lock(mutex_);
  if (partial_) partial_->rows(series);
  send_rows(series, writer());
  after_rows();
}

void Destination::after_rows() {
  has_rows_ = true;
  if (table_->is_full() || (partial_ && partial_->table().is_full())) flush();
}

void Destination::note(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  notes_.push_back(printable(message));
  if (has_rows_) return;
  bar_.erase();
  print_notes();
}

void Destination::drawing(const std::string& lines) {
  const std::scoped_lock lock(mutex_);
  writer().drawing(lines);
}

void Destination::row_left_out() {
  const std::scoped_lock lock(mutex_);
  writer().row_left_out();
}

void Destination::pause() {
  const std::scoped_lock lock(mutex_);
  writer().pause();
  flush();
  print_notes();
}

void Destination::end(Outcome outcome) {
  const std::scoped_lock lock(mutex_);
  if (partial_ && source_->is_unfinished()) {
    if (has_rows_) flush();
    const std::string left = partial_->leave();
    notes_.push_back(
        fmt::format("'{}' is not written, as a row is unproven{}", printable(path_),
                    left.empty() ? "" : fmt::format("; the rows so far are in '{}'", printable(left))));
  } else {
    writer().end(outcome);
    flush();
    if (replacement_) {
      replacement_->commit();
      partial_->finish();
    }
  }
  if (partial_) notes_.push_back(partial_->earlier_note());
  close();
}

void Destination::tick() {
  const std::unique_lock lock(mutex_, std::try_to_lock);
  if (!lock || !table_) return;
  if (has_rows_ && (!table_->is_empty() || (partial_ && !partial_->table().is_empty()))) flush();
  // JSON and GP leave their last line open, and a bar would overwrite it.
  if (!table_->ends_mid_line_on_terminal()) bar_.draw();
}

void Destination::abandon(std::string_view reason, bool interrupted) noexcept {
  const std::unique_lock lock(mutex_, std::chrono::milliseconds(400));
  if (!lock) return print_message(reason);
  if (std::exchange(abandoned_, true)) return;
  if (table_ && has_rows_) {
    succeeds([&] { interrupted ? table_->writer().interrupt() : table_->writer().pause(); });
    succeeds([&] { flush(); });
  }
  std::string where;
  if (partial_) {
    succeeds([&] {
      where = partial_->leave();
      notes_.push_back(partial_->earlier_note());
    });
  }
  close();
  if (where.empty() || !succeeds([&] {
        print_message(fmt::format("{}; the finished rows are in '{}'", reason, printable(where)));
      }))
    print_message(reason);
}

void Destination::flush() {
  bar_.erase();
  if (partial_) partial_->table().flush(/*whole_lines=*/true);
  table_->flush();
}

void Destination::print_notes() {
  for (const std::string& message : notes_) print_message(message);
  notes_.clear();
}

void Destination::close() {
  bar_.erase();
  print_notes();
  has_rows_ = false;
  table_.reset();
  partial_.reset();
  replacement_.reset();
}

}  // namespace safesquares
