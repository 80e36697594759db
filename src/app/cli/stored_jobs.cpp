#include "app/cli/stored_jobs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <utility>

#include "app/cli/question_stamp.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using Line = StoredRows::Line;

constexpr std::size_t several_jobs = std::numeric_limits<std::size_t>::max();

Question question_of(const PreparedTable& table, std::size_t job) {
  return table.query().resumable->sweep[job];
}

std::optional<std::size_t> place_of(const PreparedTable& table, std::string_view column) {
  const auto place = std::ranges::find(table.columns(), column);
  if (place == table.columns().end()) return std::nullopt;
  return static_cast<std::size_t>(place - table.columns().begin());
}

/// Compares the rows of a job that is computed again with the stored ones.
class RowComparer final : public TableSink {
 public:
  explicit RowComparer(StoredJob stored) : stored_(std::move(stored)) {}

  void begin(const std::vector<std::string>& columns) override { columns_ = columns; }

  void row(Row row) override {
    if (++rows_ > stored_.rows) return;
    const Line line = stored_.file->read_line(stored_.first).value();
    for (std::size_t place = 0; place < row.size(); ++place) {
      if (row[place].str() == line[place]) continue;
      if (columns_[place] == "witness") {
        other_witness = true;
      } else if (difference.empty()) {
        difference = fmt::format("{} {} where this table has {}", columns_[place], in_quotes(line[place]),
                                 in_quotes(row[place].str()));
      }
    }
  }

  /// Empty if there is none.
  std::string difference;
  /// Which witness is shown may change between releases.
  bool other_witness = false;

 private:
  StoredJob stored_;
  std::vector<std::string> columns_;
  std::size_t rows_ = 0;
};

void add_stored_rows(const PreparedTable& table, std::size_t job, StoredJob stored, Output& output) {
  const Resumable& resumable = *table.query().resumable;
  const Question question = resumable.sweep[job];
  for (std::size_t row = 0; row < stored.rows; ++row) {
    table.context().throw_if_stopped();
    const Line line = stored.file->read_line(stored.first).value();
    Record record = labels_of(question);
    if (const auto quantity = table.command().quantity)
      record.set("quantity", Field::text(quantity(table.arguments()).name));
    for (std::size_t place = 0; place < line.size(); ++place) {
      const std::string& column = table.columns()[place];
      std::optional<Field> field = stored_field(column, line[place]);
      if (!field)
        throw InputError(
            fmt::format("--resume: '{}' was changed, perhaps by a spreadsheet: the program wrote no {} {}",
                        printable(stored.file->path()), column, in_quotes(line[place])));
      record.set(column, std::move(*field));
    }
    resumable.add ? resumable.add(std::move(record), question, output) : output.add(std::move(record));
  }
}

}  // namespace

std::string obstacle_to_resuming(const PreparedTable& table) {
  if (!table.query().resumable) return "this table's rows cannot be taken one by one";
  if (label_places(table).empty()) return "the columns do not say which question a row answers";
  const std::string_view summed = table.query().resumable->summed;
  if (!summed.empty() && !place_of(table, summed))
    return fmt::format("without the column {} nothing shows that a question's rows are all there", summed);
  return "";
}

JobMatcher::JobMatcher(const PreparedTable& table) : table_(table), places_(label_places(table)) {
  for (std::size_t job = 0; job < table.job_count(); ++job) {
    table.context().throw_if_stopped();
    const Record labels = labels_of(question_of(table, job));
    const auto key = key_of([&](std::size_t place) { return labels[table.columns()[place]].str(); });
    if (const auto [entry, is_new] = jobs_.emplace(key, job); !is_new) entry->second = several_jobs;
  }
}

std::string JobMatcher::key_of(const std::function<std::string(std::size_t)>& text_at) const {
  std::string key;
  for (const std::size_t place : places_)
    key += fmt::format("{}{} = {}", key.empty() ? "" : ", ", table_.columns()[place], text_at(place));
  return key;
}

/// Without the column `proven`, an unfinished search can be in the file only by its bounds.
bool JobMatcher::is_finished(const Line& line) const {
  if (const auto proven = place_of(table_, "proven")) return line[*proven] == "yes";
  const auto lower = place_of(table_, "lower");
  const auto upper = place_of(table_, "upper");
  return lower && upper ? line[*lower] == line[*upper] : !lower && !upper;
}

/// What the row adds to its job's total. An unfinished row adds nothing, so its job is run again.
Rational JobMatcher::share_of(const Line& line) const {
  if (!is_finished(line)) return 0;
  const auto summed = place_of(table_, table_.query().resumable->summed);
  if (!summed) return 1;
  return stored_field("", line[*summed]).value_or(Field()).rational().value_or(0);
}

StoredJobs JobMatcher::finished_jobs(const std::shared_ptr<StoredRows>& file, OtherRows others) const {
  StoredJobs found;
  std::size_t job = several_jobs;
  StoredJob stored;
  Rational missing;
  std::streamoff offset = file->first_row();
  for (std::streamoff start = offset; const std::optional<Line> line = file->read_line(offset);
       start = offset) {
    table_.context().throw_if_stopped();
    if (line->size() != table_.columns().size()) break;
    const std::string key = key_of([&](std::size_t place) { return (*line)[place]; });
    const auto entry = jobs_.find(key);
    if (entry == jobs_.end() && others == OtherRows::refused)
      throw InputError("this table has no row with " + printable(shortened(key, 200)));
    const std::size_t previous = std::exchange(job, entry == jobs_.end() ? several_jobs : entry->second);
    if (job == several_jobs) continue;
    if (job != previous) {
      stored = {file, start};
      missing = table_.query().resumable->total(question_of(table_, job));
    }
    ++stored.rows;
    missing -= share_of(*line);
    if (missing.is_zero()) found[job] = stored;
  }
  return found;
}

Comparison compare_with_stored(const PreparedTable& table, std::size_t job, const StoredJob& stored) {
  RowComparer comparer(stored);
  if (table.run_alone(job, comparer) != Outcome::done) return Comparison::out_of_time;
  if (!comparer.difference.empty())
    throw InputError(fmt::format("for {} it has {}", question_of(table, job).str(), comparer.difference));
  return comparer.other_witness ? Comparison::other_witness : Comparison::same;
}

void take_stored_jobs(PreparedTable& table, StoredJobs stored) {
  table.take_rows_from([&table, stored = std::move(stored)](std::size_t job) {
    const auto found = stored.find(job);
    if (found == stored.end()) return Job();
    return Job{{}, "", [&table, job, &rows = found->second](const Context&, Output& rows_to) {
                 add_stored_rows(table, job, rows, rows_to);
               }};
  });
}

}  // namespace safesquares
