// Where the program's rows, messages and progress go. Any thread may call any member.
#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/cli/partial_file.hpp"
#include "app/cli/progress_bar.hpp"
#include "app/cli/table_file.hpp"
#include "app/output/row_series.hpp"
#include "app/queries/prepared_table.hpp"

namespace safesquares {

/// One line on stderr, after the program's name. Needs no memory.
void print_message(std::string_view message);

class Destination final : public TableSink, public SeriesSink {
 public:
  /// A file is written only as a finished table. Until then, its rows are in FILE.partial. `table` must last
  /// until `end`.
  void open(const std::string& path, Format format, const PreparedTable& table, const PartialSetup& partial);
  /// Empty where nobody would see a bar.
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
