// `--resume`: decides which rows of earlier runs a table may take.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <optional>
#include <utility>

#include "app/cli/destination.hpp"
#include "app/cli/partial_file.hpp"
#include "app/cli/stored_rows.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// A table that is estimated to take less is computed again, instead of leaving FILE.resume.
constexpr int quick_seconds = 1;
/// So is one whose rows take less than this each, as their copy would be large and save little.
constexpr double quick_seconds_per_row = 1e-3;

using OtherRows = JobMatcher::OtherRows;

void pass_over(const std::string& path, std::string_view reason) {
  print_message(fmt::format("no row is taken from '{}': {}", printable(path), reason));
}

/// Gathers the finished jobs from the files of earlier runs. Its members throw `InputError` with the reason
/// why a file is of another question.
class EarlierRuns {
 public:
  EarlierRuns(const PreparedTable& table, const Request& request, std::string stamp)
      : table_(table), request_(request), stamp_(std::move(stamp)), obstacle_(obstacle_to_resuming(table)) {
    if (obstacle_.empty()) matcher_.emplace(table);
    if (table.arguments().drawn() && !table.arguments().picked_columns().empty() && obstacle_.empty())
      obstacle_ = "a picture may need more than the picked columns; leave --plot out to keep the rows";
  }

  /// Whether the file has only rows of this table, by its stamp and its labels.
  bool covers(const std::string& path) const {
    try {
      const auto file = std::make_shared<StoredRows>(path);
      if (!matcher_ || file->stamp() != stamp_ || file->columns() != table_.columns()) return false;
      matcher_->finished_jobs(file, OtherRows::refused);
      return file->at_end();
    } catch (const InputError&) {
      return false;
    } catch (const IoError&) {
      return false;
    }
  }

  /// Reads FILE.partial or FILE.resume. Gives the reason where the file can be neither used nor refused.
  std::string take_rows(const std::string& path, OtherRows others) {
    const auto file = std::make_shared<StoredRows>(path);
    if (file->stamp() && !stamp_.empty() && file->stamp() != stamp_)
      throw InputError(fmt::format("it was written by '{}'", printable(*file->stamp())));
    if (file->columns().empty()) return "it does not begin with a whole line of UTF-8 text";
    if (file->columns() == table_.columns() && !obstacle_.empty()) return obstacle_;
    if (std::string outdated = obstacle_from_old_release(*file, table_); !outdated.empty()) return outdated;
    check_columns(*file);
    StoredJobs found = matcher_->finished_jobs(file, others);
    if (!file->stamp()) return take_unstamped(std::move(found));
    drop_taken(found);
    for (const std::size_t job : sample_of(found)) {
      // Under a time limit the row might not be proven again, so it stays with the witness that it has.
      if (compare_with_stored(table_, job, found.at(job)) == Comparison::other_witness && !is_timed())
        found.erase(job);
    }
    taken.merge(found);
    return "";
  }

  /// Reads FILE itself, which has no stamp. Gives the reason where it has rows that cannot be used.
  std::string take_table(const std::string& path, Format format) {
    if (!obstacle_.empty()) return obstacle_;
    if (!StoredRows::reads(format)) return "only CSV, JSON and b-files are read back";
    const auto file = std::make_shared<StoredRows>(path, format);
    if (format != Format::bfile) check_columns(*file);
    StoredJobs found = matcher_->finished_jobs(file, OtherRows::passed_over);
    drop_taken(found);
    if (rows_show_question(table_)) return take_unstamped(std::move(found));
    // No sample would do: the rows for -p 'ceil(n/2)' are those of the fewest queens at n = 9, 10 and 12,
    // not 11.
    StoredJobs confirmed;
    for (const std::size_t job : cheapest(found, quick_seconds)) {
      const Comparison comparison = compare_with_stored(checker(), job, found.at(job));
      if (comparison == Comparison::out_of_time) break;
      if (comparison == Comparison::same) confirmed.insert(found.extract(job));
    }
    taken.merge(confirmed);
    if (!found.empty()) {
      print_message(
          fmt::format("nothing shows which question '{}' answers, so {} of its rows are computed again",
                      printable(path), rows_in(found)));
    }
    return "";
  }

  static std::size_t rows_in(const StoredJobs& jobs) {
    std::size_t rows = 0;
    for (const auto& [job, stored] : jobs) rows += stored.rows;
    return rows;
  }

  bool is_timed() const { return table_.arguments().has("time-limit"); }

  StoredJobs taken;

 private:
  void check_columns(const StoredRows& file) const {
    if (file.columns() != table_.columns())
      throw InputError("its columns are " + in_quotes(fmt::format("{}", fmt::join(file.columns(), ","))));
  }

  void drop_taken(StoredJobs& found) const {
    std::erase_if(found, [&](const auto& entry) { return taken.contains(entry.first); });
  }

  /// Gives the table, with time enough to confirm a quick row.
  const PreparedTable& checker() {
    if (table_.arguments().rational("time-limit").value_or(quick_seconds) >= quick_seconds) return table_;
    if (!patient_)
      patient_.emplace(Request(request_).set("time-limit", std::to_string(quick_seconds)), table_.context());
    return *patient_;
  }

  /// Picks the cheapest jobs, as many as are estimated to fit in the time.
  std::vector<std::size_t> cheapest(const StoredJobs& found, double seconds) const {
    const auto cost = [&](std::size_t job) { return table_.cost_of(job).seconds; };
    std::vector<std::size_t> jobs;
    for (const auto& [job, stored] : found) jobs.push_back(job);
    std::ranges::stable_sort(jobs, {}, cost);
    std::size_t affordable = 0;
    while (affordable < jobs.size() && (seconds -= cost(jobs[affordable])) >= 0) ++affordable;
    jobs.resize(affordable);
    return jobs;
  }

  /// These are computed again, for a hundredth of the time that is saved, to notice a file that was changed.
  std::vector<std::size_t> sample_of(const StoredJobs& found) const {
    double saved = 0;
    for (const auto& [job, stored] : found) saved += table_.cost_of(job).seconds;
    return cheapest(found, std::clamp(saved / 100, 0.25, 600.0));
  }

  /// Picks the job that best shows a file without a stamp to be of this question. Where the labels do not, it
  /// is the last one, as small ones often agree by chance.
  std::size_t telling_job(const StoredJobs& found) const {
    if (!rows_show_question(table_)) return found.rbegin()->first;
    for (const std::size_t job : cheapest(found, HUGE_VAL)) {
      std::streamoff offset = found.at(job).first;
      const StoredRows::Line line = found.at(job).file->read_line(offset).value();
      // Zero looks the same to any number of digits.
      bool has_zero = false;
      for (std::size_t place = 0; place < line.size(); ++place)
        has_zero = has_zero || (line[place] == "0" && is_rounded(table_.columns()[place]));
      if (!has_zero) return job;
    }
    return found.rbegin()->first;
  }

  std::string take_unstamped(StoredJobs found) {
    if (found.empty()) return "";
    std::vector<std::size_t> jobs = sample_of(found);
    if (const std::size_t job = telling_job(found); std::ranges::count(jobs, job) == 0) jobs.push_back(job);
    for (const std::size_t job : jobs) {
      const Comparison comparison = compare_with_stored(checker(), job, found.at(job));
      if (comparison == Comparison::out_of_time)
        return "it does not name its question, and --time-limit is too short to confirm its rows";
      if (comparison == Comparison::other_witness) found.erase(job);
    }
    taken.merge(found);
    return "";
  }

  const PreparedTable& table_;
  const Request& request_;
  std::string stamp_;
  std::string obstacle_;
  std::optional<JobMatcher> matcher_;
  std::optional<PreparedTable> patient_;
};

/// Gives the files whose rows were taken.
std::vector<std::string> take_partial_files(EarlierRuns& runs, const std::vector<std::string>& paths,
                                            const std::string& output) {
  std::vector<std::string> used;
  for (const std::string& path : paths) {
    try {
      const std::string obstacle = runs.take_rows(path, OtherRows::refused);
      obstacle.empty() ? used.push_back(path) : pass_over(path, obstacle);
    } catch (const InputError& error) {
      if (path != partial_path(output)) continue;
      throw InputError(
          fmt::format("--resume: '{}' is not of this question: {}; leave --resume out to start afresh",
                      printable(path), error.what()));
    }
  }
  return used;
}

/// A finished table of another question is no error: the run replaces it, as it would without `--resume`.
void take_finished_table(EarlierRuns& runs, const std::string& output, Format format) {
  const std::string kept = resume_path(output);
  std::string obstacle;
  try {
    const bool is_kept = is_file(kept) && StoredRows(kept).stamp();
    obstacle = is_kept ? runs.take_rows(kept, OtherRows::passed_over) : runs.take_table(output, format);
  } catch (const InputError& error) {
    obstacle = error.what();
  }
  if (!obstacle.empty()) pass_over(output, obstacle);
}

}  // namespace

PartialSetup read_earlier_runs(PreparedTable& table, const Invocation& invocation) {
  PartialSetup setup;
  const bool resumable = obstacle_to_resuming(table).empty();
  if (resumable) setup.stamp = question_stamp(invocation.request, table);
  bool expensive = table.estimated_seconds() >
                   std::max<double>(quick_seconds, table.estimated_rows() * quick_seconds_per_row);
  const std::vector<std::string> partials = partial_files(invocation.output);
  if (invocation.resume || !partials.empty()) {
    EarlierRuns runs(table, invocation.request, setup.stamp);
    if (invocation.resume) {
      setup.redundant = take_partial_files(runs, partials, invocation.output);
      if (is_file(invocation.output)) take_finished_table(runs, invocation.output, invocation.format);
      print_message(fmt::format("rows taken from earlier runs: {}", EarlierRuns::rows_in(runs.taken)));
    }
    for (const std::string& path : partials)
      if (std::ranges::count(setup.redundant, path) == 0 && runs.covers(path))
        setup.redundant.push_back(path);
    // A time limit caps the estimates, so they do not say what a stored row has cost.
    const auto is_unchecked = [&](const auto& entry) {
      return entry.second.file->path() != invocation.output;
    };
    expensive = expensive || (runs.is_timed() && std::ranges::any_of(runs.taken, is_unchecked));
    take_stored_jobs(table, std::move(runs.taken));
  }
  const bool table_suffices = rows_show_question(table) && StoredRows::reads(invocation.format);
  setup.kept = resumable && expensive && !table_suffices;
  return setup;
}

}  // namespace safesquares
