#include "cli/resume.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>

#include "cli/destination.hpp"
#include "cli/stored_rows.hpp"
#include "core/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using Line = std::vector<std::string>;

/// A job's rows, which follow one another in a file.
struct StoredJob {
  std::shared_ptr<StoredRows> file;
  std::streamoff first = 0;
  std::size_t rows = 0;
};
using StoredJobs = std::map<std::size_t, StoredJob>;

/// The places of the columns that tell one job's rows from another's.
std::vector<std::size_t> label_places(const PreparedTable& table) {
  constexpr std::array<std::string_view, 8> names{"piece", "k", "d", "n", "p", "model", "shape", "without"};
  std::vector<std::size_t> places;
  if (!table.query().resumable || table.job_count() == 0) return places;
  const Record labels = labels_of(table.query().resumable->sweep[0]);
  for (std::size_t place = 0; place < table.columns().size(); ++place) {
    const std::string& column = table.columns()[place];
    if (std::ranges::count(names, column) > 0 && !labels[column].empty()) places.push_back(place);
  }
  return places;
}

/// Empty if the questions differ in it.
std::optional<int> common_dimension(const PreparedTable& table) {
  const Sweep& sweep = table.query().resumable.value().sweep;
  const int k = sweep[0].k;
  for (std::size_t job = 1; job < table.job_count(); ++job)
    if (sweep[job].k != k) return std::nullopt;
  return k;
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

/// Finds the finished jobs in a file. Throws `InputError` with the reason why it is of another question.
class JobMatcher {
 public:
  JobMatcher(const PreparedTable& table, std::string stamp)
      : table_(table), stamp_(std::move(stamp)), places_(label_places(table)) {
    for (std::size_t job = 0; !places_.empty() && job < table.job_count(); ++job) {
      table.context().throw_if_stopped();
      const Record labels = labels_of(question(job));
      const auto key = key_of([&](std::size_t place) { return labels[table.columns()[place]].str(); });
      if (const auto [entry, is_new] = jobs_.emplace(key, job); !is_new) entry->second = several_jobs;
    }
  }

  /// Why no row of a file can be taken, though it may be of this question; empty if some can.
  std::string obstacle(const std::string& path) const {
    if (std::streamoff start = 0; !StoredRows(path).read_line(start))
      return "it does not begin with a whole line of UTF-8 text";
    if (!table_.query().resumable) return "this table's rows cannot be taken one by one";
    if (places_.empty()) return "the columns do not say which question a row answers";
    if (table_.arguments().drawn() && !table_.arguments().picked_columns().empty())
      return "a picture may need more than the picked columns; leave --plot out to keep the rows";
    const std::string_view summed = table_.query().resumable->summed;
    if (!summed.empty() && !place_of(summed))
      return fmt::format("without the column {} nothing shows that a question's rows are all there", summed);
    if (!read_stamp(path) && !place_of("proven") &&
        std::ranges::count(table_.command().columns, "proven") > 0)
      return "release 1.0 wrote the bounds of an interrupted search there as if they were results";
    return "";
  }

  /// Empty where the file can be neither used nor refused.
  std::optional<StoredJobs> finished_jobs(const std::string& path) const {
    const std::optional<std::string> stamp = read_stamp(path);
    if (stamp && stamp != stamp_) throw InputError(fmt::format("it was written by '{}'", printable(*stamp)));
    const auto file = std::make_shared<StoredRows>(path);
    std::streamoff offset = 0;
    const std::optional<Line> head = file->read_line(offset);
    if (head && head != table_.columns())
      throw InputError("its columns are " + in_quotes(fmt::format("{}", fmt::join(*head, ","))));
    if (!obstacle(path).empty()) return std::nullopt;
    StoredJobs found = scan(file, offset);
    for (const std::size_t job : jobs_to_check(found, /*stamped=*/stamp.has_value())) {
      RowComparer comparer(found.at(job));
      // A search that runs out of time contradicts nothing, and confirms nothing.
      if (table_.run_alone(job, comparer) != Outcome::done) {
        if (!stamp) return std::nullopt;
        continue;
      }
      if (!comparer.difference.empty())
        throw InputError(fmt::format("for {} it has {}", question(job).str(), comparer.difference));
      if (comparer.other_witness) found.erase(job);
    }
    return found;
  }

 private:
  static constexpr std::size_t several_jobs = std::numeric_limits<std::size_t>::max();

  Question question(std::size_t job) const { return table_.query().resumable->sweep[job]; }

  std::optional<std::size_t> place_of(std::string_view column) const {
    const auto place = std::ranges::find(table_.columns(), column);
    if (place == table_.columns().end()) return std::nullopt;
    return static_cast<std::size_t>(place - table_.columns().begin());
  }

  std::string key_of(const std::function<std::string(std::size_t)>& text_at) const {
    std::string key;
    for (const std::size_t place : places_)
      key += fmt::format("{}{} = {}", key.empty() ? "" : ", ", table_.columns()[place], text_at(place));
    return key;
  }

  /// Without the column `proven`, an unfinished search can be in the file only by its bounds.
  bool is_finished(const Line& line) const {
    if (const auto proven = place_of("proven")) return line[*proven] == "yes";
    const auto lower = place_of("lower");
    const auto upper = place_of("upper");
    return lower && upper ? line[*lower] == line[*upper] : !lower && !upper;
  }

  /// What the row adds to its job's total. An unfinished row adds nothing, so its job is run again.
  Rational share_of(const Line& line) const {
    if (!is_finished(line)) return 0;
    const auto summed = place_of(table_.query().resumable->summed);
    if (!summed) return 1;
    return stored_field("", line[*summed]).value_or(Field()).rational().value_or(0);
  }

  StoredJobs scan(const std::shared_ptr<StoredRows>& file, std::streamoff offset) const {
    StoredJobs found;
    std::size_t job = several_jobs;
    StoredJob stored;
    Rational missing;
    for (std::streamoff start = offset; const std::optional<Line> line = file->read_line(offset);
         start = offset) {
      table_.context().throw_if_stopped();
      if (line->size() != table_.columns().size()) break;
      const std::string key = key_of([&](std::size_t place) { return (*line)[place]; });
      const auto entry = jobs_.find(key);
      if (entry == jobs_.end())
        throw InputError("this table has no row with " + printable(shortened(key, 200)));
      if (std::exchange(job, entry->second) != entry->second && job != several_jobs) {
        stored = {file, start};
        missing = table_.query().resumable->total(question(job));
      }
      if (job == several_jobs) continue;
      ++stored.rows;
      missing -= share_of(*line);
      if (missing.is_zero()) found[job] = stored;
    }
    return found;
  }

  /// The cheapest jobs are computed again, for a hundredth of the time that is saved, to notice a file of
  /// another question. Where no stamp vouches for the file, so is the last job: small ones often agree by
  /// chance.
  std::vector<std::size_t> jobs_to_check(const StoredJobs& found, bool stamped) const {
    const auto seconds = [&](std::size_t job) { return table_.cost_of(job).seconds; };
    std::vector<std::size_t> jobs;
    double saved = 0;
    for (const auto& [job, stored] : found) {
      jobs.push_back(job);
      saved += seconds(job);
    }
    std::ranges::stable_sort(jobs, {}, seconds);
    double left = std::clamp(saved / 100, 0.25, 600.0);
    std::size_t affordable = 0;
    while (affordable < jobs.size() && (left -= seconds(jobs[affordable])) >= 0) ++affordable;
    jobs.resize(affordable);
    if (!stamped && !found.empty() && std::ranges::count(jobs, found.rbegin()->first) == 0)
      jobs.push_back(found.rbegin()->first);
    return jobs;
  }

  const PreparedTable& table_;
  std::string stamp_;
  std::vector<std::size_t> places_;
  std::unordered_map<std::string, std::size_t> jobs_;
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

/// OUTPUT.partial, and those that later runs moved aside: a resumed run may itself have been cut short.
std::vector<std::string> partial_files(const std::string& output) {
  std::vector<std::string> paths;
  std::error_code error;
  for (int number = 0;; ++number) {
    const std::string path = number == 0 ? output + ".partial" : fmt::format("{}.partial.{}", output, number);
    if (std::filesystem::is_regular_file(path, error)) {
      paths.push_back(path);
    } else if (number > 0) {
      return paths;
    }
  }
}

}  // namespace

std::string question_stamp(const Request& request, const PreparedTable& table) {
  constexpr std::array<std::string_view, 6> controls{"columns",    "threads", "method",
                                                     "max-memory", "force",   "time-limit"};
  const std::vector<std::size_t> places = label_places(table);
  std::string stamp = request.command();
  for (const std::string& word : request.words()) stamp += ' ' + word;
  const auto is_shown = [&](std::string_view name) {
    return std::ranges::any_of(places, [&](std::size_t place) { return table.columns()[place] == name; });
  };
  for (const auto& [name, text] : request.options()) {
    if (std::ranges::count(controls, name) > 0) continue;
    std::string kept = is_shown(name) ? "..." : text;
    // -n 5x5x5 sets k too, and the column n shows only 5.
    if (name == "n" && is_shown("n") && !is_shown("k")) {
      const std::optional<int> k = common_dimension(table);
      kept = k ? fmt::format("... (k = {})", *k) : text;
    }
    stamp += ' ' + spelled(name);
    if (!text.empty()) stamp += ' ' + kept;
  }
  return stamp;
}

std::vector<std::string> resume(PreparedTable& table, const std::string& output, const std::string& stamp) {
  const JobMatcher matcher(table, stamp);
  StoredJobs stored;
  std::vector<std::string> resumed;
  for (const std::string& path : partial_files(output)) {
    try {
      std::optional<StoredJobs> found = matcher.finished_jobs(path);
      if (found) {
        stored.merge(*found);
        resumed.push_back(path);
      }
    } catch (const InputError& error) {
      if (!path.ends_with(".partial")) continue;
      throw InputError(
          fmt::format("--resume: '{}' is not of this question: {}; leave --resume out to start afresh",
                      printable(path), error.what()));
    }
    if (const std::string obstacle = matcher.obstacle(path); !obstacle.empty())
      print_message(fmt::format("no row is taken from '{}': {}", printable(path), obstacle));
  }
  std::size_t taken = 0;
  for (const auto& [job, found] : stored) taken += found.rows;
  print_message(fmt::format("rows taken from earlier runs: {}", taken));
  table.take_rows_from([&table, stored = std::move(stored)](std::size_t job) {
    const auto found = stored.find(job);
    if (found == stored.end()) return Job();
    return Job{{}, "", [&table, job, &rows = found->second](const Context&, Output& rows_to) {
                 add_stored_rows(table, job, rows, rows_to);
               }};
  });
  return resumed;
}

}  // namespace safesquares
