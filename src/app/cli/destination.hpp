// Where the program's rows, messages and progress go.
#pragma once

#include <unistd.h>

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/command_line.hpp"
#include "app/cli/partial_file.hpp"
#include "app/output/writer.hpp"
#include "app/queries/prepared_table.hpp"

namespace safesquares {

/// Draws a bar on stderr, if that is a terminal, once a job has run for a second.
class ProgressBar {
 public:
  bool is_visible() const { return on_terminal_; }
  void start(double estimated_seconds);
  /// Any thread may report.
  void report(double share) { reported_ = share; }
  void draw();
  void erase();

 private:
  using Clock = std::chrono::steady_clock;

  bool on_terminal_ = ::isatty(STDERR_FILENO) != 0;
  bool drawn_ = false;
  Clock::time_point started_ = Clock::now();
  /// The estimate is 0 until the work starts.
  double estimated_seconds_ = 0;
  std::atomic<double> reported_ = 0;
  double last_report_ = 0;
  Clock::time_point last_report_time_ = started_;
  double shown_ = 0;
};

/// Prints one line on stderr, after the program's name. It needs no memory.
void print_message(std::string_view message);

/// Looks at the files that earlier runs to the same output left, and changes none. Under `--resume` it makes
/// the table take its finished rows from them, and throws `InputError` if FILE.partial is of another
/// question.
PartialSetup read_earlier_runs(PreparedTable& table, const Invocation& invocation);

/// Any thread may call any member.
class Destination final : public TableSink, public SeriesSink {
 public:
  /// A file is written only as a finished table. Until then, its rows are in FILE.partial. `table` must last
  /// until `end`.
  void open(const Invocation& invocation, PreparedTable& table);
  /// Gives an empty function where nobody would see a bar.
  Context::Progress progress();

  void begin(const std::vector<std::string>& columns) override;
  void row(Row row) override;
  void rows(const RowSeries& series) override;
  void note(const std::string& message) override;
  void drawing(const std::string& lines) override;
  void row_left_out() override;
  void pause() override;
  void end(Outcome outcome) override;

  /// Sends on the rows that are waiting, and moves the bar. Does nothing if another thread is writing.
  void tick();
  /// Keeps what can be kept of an unfinished table, and prints the reason. Only the first call counts, and
  /// nothing is written afterwards.
  void abandon(std::string_view reason, bool interrupted) noexcept;

 private:
  /// Throws `Interrupted` once the table is abandoned.
  TableSink& writer();
  void after_rows();
  void flush();
  void print_notes();
  void close();

  std::timed_mutex mutex_;
  ProgressBar bar_;
  std::string path_;
  const PreparedTable* source_ = nullptr;
  Descriptor stream_;
  std::optional<Replacement> replacement_;
  std::optional<PartialFile> partial_;
  std::optional<TableFile> table_;
  /// Notes wait for the rows that the writer holds back.
  std::vector<std::string> notes_;
  bool has_rows_ = false;
  bool abandoned_ = false;
};

}  // namespace safesquares
