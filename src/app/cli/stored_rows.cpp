#include "app/cli/stored_rows.hpp"

#include <fmt/format.h>
#include <sys/xattr.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <limits>
#include <optional>
#include <utility>

#include "base/files.hpp"
#include "base/integers.hpp"
#include "base/text.hpp"
#include "language/expression.hpp"
#include "questions/sheets/csv.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

using Line = StoredRows::Line;

/// This stands for a job where the labels of a row fit several, or none.
constexpr std::size_t several_jobs = std::numeric_limits<std::size_t>::max();

/// These columns hold decimals, which some formats set apart from whole numbers.
constexpr std::array<std::string_view, 11> rounded_columns{
    "decimal",  "mean",           "standard_error", "variance",       "scaled_variance", "bound",
    "skewness", "skewness_error", "kurtosis",       "kurtosis_error", "remainder"};

/// Any other column holds numbers, so that one which a spreadsheet made 8.35168E+12 or a date is noticed.
constexpr auto text_columns = std::to_array<std::string_view>(
    {"quantity", "piece", "tiles", "shape", "n", "p", "model", "n_class", "cell", "ring", "without", "start",
     "from", "kind", "goal", "proven", "witness"});

Field stored_decimal(const std::string& text) {
  const std::optional<Literal> literal = Expression::parse(text).literal();
  if (!literal) return {};
  if (literal->digits.is_zero()) return Field::decimal({});
  std::string digits = to_text(Integer(abs(literal->digits)));
  const auto exponent = literal->exponent + static_cast<std::int64_t>(digits.size()) - 1;
  return Field::decimal({literal->digits < 0, std::move(digits), exponent});
}

Field stored_closed_form(const std::string& text) {
  const std::optional<ClosedForm> form = as_closed_form(Expression::parse(text).evaluate());
  return form ? Field::closed_form(*form) : Field();
}

/// The bounds of a limit are decimals, or closed forms below those. The bounds of a search are whole numbers.
Field stored_value(std::string_view column, const std::string& text, bool of_limit) {
  if (of_limit && (column == "lower" || column == "upper"))
    return text.find("exp") == std::string::npos ? stored_decimal(text) : stored_closed_form(text);
  if (column == "where") return Field::echo(text);
  if (is_rounded(column)) return stored_decimal(text);
  if (const std::optional<Integer> whole = parse_integer(text)) return Field::integer(*whole);
  const std::size_t bar = text.find('/');
  if (bar != std::string::npos) {
    auto above = parse_integer(std::string_view(text).substr(0, bar));
    auto below = parse_integer(std::string_view(text).substr(bar + 1));
    // It was written in lowest terms, and a gcd could cost more than the row did.
    if (above && below > 0) return Field::fraction(coprime_fraction(std::move(*above), std::move(*below)));
  }
  if (std::ranges::count(text_columns, column) > 0) return Field::text(text);
  return column == "exact" ? stored_closed_form(text) : Field();
}

/// Gives the field that CSV spells so in this column, or nothing for a number that the program would spell
/// otherwise.
std::optional<Field> stored_field(std::string_view column, const std::string& text, bool of_limit = false) {
  if (text.empty()) return Field();
  try {
    Field field = stored_value(column, text, of_limit);
    if (field.str() == text) return field;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Release 1.1 kept the stamp in an extended attribute.
std::optional<std::string> stamp_in_attribute(const std::string& path) {
  constexpr const char* attribute = "user.safesquares.question";
  std::array<char, 4096> stamp{};
#ifdef __APPLE__
  const auto size = ::getxattr(path.c_str(), attribute, stamp.data(), stamp.size(), 0, 0);
#else
  const auto size = ::getxattr(path.c_str(), attribute, stamp.data(), stamp.size());
#endif
  if (size <= 0) return std::nullopt;
  return printable(claims::trim_blanks({stamp.data(), static_cast<std::size_t>(size)}));
}

/// The JSON writer puts each row on a line of its own. Gives no fields for any other line.
nlohmann::ordered_json json_row(std::string_view line) {
  if (line.ends_with(',')) line.remove_suffix(1);
  auto row = nlohmann::ordered_json::parse(line, nullptr, /*allow_exceptions=*/false);
  const auto is_field = [](const auto& value) { return value.is_string() || value.is_null(); };
  return row.is_object() && std::all_of(row.begin(), row.end(), is_field) ? std::move(row)
                                                                          : nlohmann::ordered_json::object();
}

Question question_of(const PreparedTable& table, std::size_t job) {
  return table.query().resumable->parameters[job];
}

/// Finds the columns that tell one job's rows from another's.
std::vector<std::size_t> label_places(const PreparedTable& table) {
  constexpr auto names = std::to_array<std::string_view>(
      {"piece", "k", "d", "n", "p", "model", "shape", "without", "where", "attacked", "order"});
  std::vector<std::size_t> places;
  if (!table.query().resumable || table.job_count() == 0) return places;
  const Record labels = labels_of(question_of(table, 0));
  for (std::size_t place = 0; place < table.columns().size(); ++place) {
    const std::string& column = table.columns()[place];
    if (std::ranges::count(names, column) > 0 && !labels[column].empty()) places.push_back(place);
  }
  return places;
}

/// Gives nothing if the questions differ in their dimension.
std::optional<int> common_dimension(const PreparedTable& table) {
  const int k = question_of(table, 0).k;
  for (std::size_t job = 1; job < table.job_count(); ++job)
    if (question_of(table, job).k != k) return std::nullopt;
  return k;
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

  /// This describes the first difference, if there is one.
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
  const Question question = resumable.parameters[job];
  for (std::size_t row = 0; row < stored.rows; ++row) {
    table.context().throw_if_stopped();
    const Line line = stored.file->read_line(stored.first).value();
    Record record = labels_of(question);
    if (const auto quantity = table.command().quantity)
      record.set("quantity", Field::text(quantity(table.arguments()).name));
    for (std::size_t place = 0; place < line.size(); ++place) {
      const std::string& column = table.columns()[place];
      std::optional<Field> field = stored_field(column, line[place], table.command().name == "limit");
      if (!field)
        throw InputError(
            fmt::format("--resume: '{}' was changed, perhaps by a spreadsheet: the program wrote no {} {}",
                        printable(stored.file->path()), column, in_quotes(line[place])));
      record.set(column, std::move(*field));
    }
    if (resumable.restore_diagram) resumable.restore_diagram(record, question);
    output.add(std::move(record));
  }
}

}  // namespace

bool is_rounded(std::string_view column) { return std::ranges::count(rounded_columns, column) > 0; }

StoredRows::StoredRows(std::string path, Format format)
    : path_(std::move(path)), format_(format), file_(path_, std::ios::binary) {
  if (!file_) throw_file_error("read", path_);
  if (format_ == Format::bfile) return;
  const std::optional<std::string> head = read_text(first_row_);
  if (!head) return;
  std::streamoff offset = first_row_;
  const std::string first = read_text(offset).value_or("");
  if (format_ == Format::json) {
    const nlohmann::ordered_json row = json_row(first);
    for (const auto& field : row.items()) columns_.push_back(field.key());
    return;
  }
  columns_ = claims::CsvReader(*head, ',').next().fields;
  has_stamp_column_ = columns_.size() > 1 && columns_.back() == stamp_column;
  if (!has_stamp_column_) {
    stamp_ = stamp_in_attribute(path_);
    return;
  }
  const Line fields = claims::CsvReader(first, ',').next().fields;
  if (fields.size() == columns_.size() && !fields.back().empty()) stamp_ = fields.back();
  columns_.pop_back();
}

std::optional<StoredRows::Line> StoredRows::read_line(std::streamoff& offset) {
  const std::optional<std::string> text = read_text(offset);
  if (!text) return std::nullopt;
  Line line;
  if (format_ == Format::json) {
    for (const auto& value : json_row(*text)) line.push_back(value.is_null() ? "" : value.get<std::string>());
    return line;
  }
  line = claims::CsvReader(*text, format_ == Format::bfile ? ' ' : ',').next().fields;
  if (has_stamp_column_ && line.size() == columns_.size() + 1) line.pop_back();
  // The writer puts an apostrophe before a condition that a spreadsheet would take for a formula.
  for (std::string& field : line) field.erase(0, field.starts_with('\'') ? 1 : 0);
  return line;
}

std::optional<std::string> StoredRows::read_text(std::streamoff& offset) {
  const std::scoped_lock lock(mutex_);
  if (offset != position_ || !file_.good()) {
    file_.clear();
    file_.seekg(offset);
  }
  std::string line;
  std::getline(file_, line);
  if (file_.bad()) throw_file_error("read", path_);
  position_ = offset + static_cast<std::streamoff>(line.size()) + 1;
  // After a power cut, blocks that never reached the disk read as zeros.
  if (file_.eof() || line.find('\0') != std::string::npos) return std::nullopt;
  offset = position_;
  // An editor may have saved the file.
  if (line.ends_with('\r')) line.pop_back();
  if (line.starts_with("\ufeff")) line.erase(0, 3);
  return line;
}

bool rows_show_question(const PreparedTable& table) {
  // The rows with a witness, those of searches and puzzles, show no goal, --most or --repeat.
  return table.arguments().picked_columns().empty() && !table.arguments().has("cell") &&
         std::ranges::count(table.columns(), "witness") == 0;
}

std::string question_stamp(const Request& request, const PreparedTable& table) {
  constexpr std::array<std::string_view, 7> controls{"normal",     "columns", "threads",   "method",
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
  return printable(claims::trim_blanks(stamp));
}

std::string obstacle_to_resuming(const PreparedTable& table) {
  if (!table.query().resumable) return "this table's rows cannot be taken one by one";
  if (label_places(table).empty()) return "the columns do not say which question a row answers";
  const std::string_view summed = table.query().resumable->summed;
  if (!summed.empty() && !place_of(table, summed))
    return fmt::format("without the column {} nothing shows that a question's rows are all there", summed);
  return "";
}

std::string obstacle_from_old_release(const StoredRows& file, const PreparedTable& table) {
  std::vector<std::string> without_start = table.columns();
  if (std::erase(without_start, "start") > 0 && file.columns() == without_start)
    return "release 1.1 wrote it without the column start";
  const bool hides_proven =
      !place_of(table, "proven") && std::ranges::count(table.command().columns, "proven") > 0;
  if (!file.stamp() && file.columns() == table.columns() && hides_proven)
    return "release 1.0 wrote the bounds of an interrupted search there as if they were results";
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
  // Classes that were out of reach may be within it now.
  if (const auto classes = place_of(table_, "classes"); classes && line[*classes].empty()) return false;
  if (const auto proven = place_of(table_, "proven")) return line[*proven] == "yes";
  if (table_.command().name == "limit") return true;
  const auto lower = place_of(table_, "lower");
  const auto upper = place_of(table_, "upper");
  return lower && upper ? line[*lower] == line[*upper] : !lower && !upper;
}

/// Gives what the row adds to its job's total. An unfinished row adds nothing, so its job is run again.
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
