#include "app/checking/result_columns.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <atomic>

#include "app/checking/program_words.hpp"
#include "app/checking/shared_result.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/integers.hpp"
#include "questions/claims/one_case.hpp"
#include "questions/sheets/field_values.hpp"

namespace safesquares::claims {

/// A table that is computed for the first row that needs it, and dropped after the last.
class ResultColumns::SharedTable {
 public:
  struct Rows {
    Table table;
    std::multimap<std::string, std::size_t> by_key;
  };

  SharedTable(Request request, std::string key_column)
      : request_(std::move(request)), key_column_(std::move(key_column)) {}

  const Request& request() const { return request_; }
  void add_reader() { ++readers_; }

  std::shared_ptr<const Rows> take(const Context& context) {
    std::shared_ptr<const Rows> rows = rows_.get([&] { return compute(context); });
    if (--readers_ <= 0) rows_.forget();
    return rows;
  }

 private:
  Rows compute(const Context& context) const {
    Rows rows{tabulate(request_, context), {}};
    for (std::size_t row = 0; row < rows.table.rows().size(); ++row)
      rows.by_key.emplace(key_column_.empty() ? "" : rows.table.at(row, key_column_).str(), row);
    return rows;
  }

  Request request_;
  std::string key_column_;
  SharedResult<Rows> rows_;
  std::atomic<std::ptrdiff_t> readers_ = 0;
};

namespace {

constexpr std::array<std::string_view, 3> variable_columns{"k", "n", "p"};
constexpr auto word_columns =
    std::to_array<std::string_view>({"peaceful", "verdict", "definition", "default_p"});
/// With these more, a rounded value nearly always decides a claim.
constexpr int spare_digits = 5;

bool holds_words(std::string_view column) { return std::ranges::count(word_columns, column) > 0; }

/// All that rounds to the decimal.
Value around(const Field& decimal) {
  const auto enclose = [literal = Expression::parse(decimal.str()).literal().value()](Precision precision) {
    const Interval units = widened(Interval(literal.digits, precision), Interval(fraction(1, 2), precision));
    return times_power_of_ten(units, literal.exponent, precision);
  };
  return decimal.rounded()->digits() == "0" ? Value() : Value(Real{enclose, {}});
}

struct ClaimedField {
  const std::string& column;
  const std::string& text;

  Judgement judge(const Field& truth, const Bindings& bindings, const Rational& tolerance,
                  const Context& context) const {
    Judgement judgement;
    if (holds_words(column)) {
      const bool same = text == truth.str() || (yes_or_no(text) && yes_or_no(text) == yes_or_no(truth.str()));
      if (!same) judgement.verdict = ClaimVerdict::fails;
    } else if (truth.empty()) {
      judgement.verdict = ClaimVerdict::fails;
    } else if (text != truth.str()) {
      const Decimal* const rounded = truth.rounded();
      const int digits = rounded != nullptr ? static_cast<int>(rounded->digits().size()) : default_digits;
      Comparison comparison(rounded != nullptr ? around(truth) : Value(truth.rational().value()),
                            {digits, rounded != nullptr ? std::optional(digits) : std::nullopt}, tolerance,
                            context);
      judgement =
          judge_readings({ClaimedValue::parse(text, rounded != nullptr ? Column::decimal : Column::value)},
                         [&](const std::vector<ClaimedValue>& values) {
                           return judge_case(values, comparison, bindings, "");
                         });
    }
    judgement.value = truth.empty() ? Field::text("none") : truth;
    return judgement;
  }

  /// Of a decimal that is claimed, or else 0.
  int digits() const {
    if (holds_words(column)) return 0;
    return accuracy_of({ClaimedValue::parse(text, Column::decimal)}, {}).claimed_digits;
  }
};

struct ResultsJudge {
  RowRequest row;
  std::shared_ptr<ResultColumns::SharedTable> shared;
  Rational tolerance;

  Judgement operator()(const Context& context) const {
    const auto rows = shared->take(context);
    const auto [first, end] = rows->by_key.equal_range(row.key);
    Judgement worst;
    for (auto match = first; match != end; ++match)
      keep_worse(worst, judge_row(rows->table, match->second, std::next(first) != end, context));
    if (first != end) return worst;
    // A census or a distribution has no row for what does not occur.
    for (const auto& [column, text] : row.results) {
      const bool counts = !holds_words(column) && row.key_column != "ring";
      Judgement own =
          ClaimedField{column, text}.judge(counts ? Field::integer(0) : Field(), {}, tolerance, context);
      own.remark = "the column " + column;
      keep_worse(worst, std::move(own));
    }
    return worst;
  }

  Judgement judge_row(const Table& table, std::size_t index, bool labelled, const Context& context) const {
    Bindings bindings;
    std::vector<std::string> labels;
    for (const std::string_view variable : variable_columns) {
      if (std::ranges::count(table.columns(), variable) == 0) continue;
      const Field& field = table.at(index, variable);
      if (const auto number = field.rational()) bindings.emplace(variable, *number);
      if (labelled && !field.empty()) labels.push_back(fmt::format("{} = {}", variable, field.str()));
    }
    Judgement worst;
    for (const auto& [column, text] : row.results) {
      const ClaimedField claimed{column, text};
      const Field& truth = table.at(index, column);
      Judgement own = claimed.judge(truth, bindings, tolerance, context);
      if (own.verdict == ClaimVerdict::undecided && truth.rounded() != nullptr &&
          rounds_to(claimed, index, context))
        own = {ClaimVerdict::holds, truth, "", "", {}, false};
      own.label = fmt::format("{}", fmt::join(labels, ", "));
      own.remark = "the column " + column + (own.remark.empty() ? "" : "; " + own.remark);
      keep_worse(worst, std::move(own));
    }
    return worst;
  }

  /// No longer decimal settles a tie, but the command's own rounding does.
  bool rounds_to(const ClaimedField& claimed, std::size_t index, const Context& context) const {
    if (claimed.digits() == 0) return false;
    const Table rounded =
        tabulate(Request(shared->request()).set("digits", std::to_string(claimed.digits())), context);
    return rounded.at(index, claimed.column).str() == claimed.text;
  }
};

/// Asks for the claimed columns alone, so that no other is computed.
void pick_columns(const Command& command, RowRequest& row, const JudgeOptions& options) {
  std::vector<std::string_view> columns;
  const auto pick = [&](std::string_view column) {
    if (!column.empty() && std::ranges::count(columns, column) == 0) columns.push_back(column);
  };
  for (const std::string_view variable : variable_columns) {
    if (has_column(command, variable)) pick(variable);
  }
  pick(row.key_column);
  int digits = 0;
  for (const auto& [column, text] : row.results) {
    pick(column);
    const int claimed = ClaimedField{column, text}.digits();
    if (column != "exact" && column != "numerator" && column != "denominator")
      digits = std::max(digits, claimed);
  }
  row.request.set("columns", fmt::format("{}", fmt::join(columns, ",")));
  if (std::ranges::count(command.columns, "decimal") + std::ranges::count(columns, "decimal") > 0)
    row.request.set("digits",
                    std::to_string(std::max(digits + spare_digits, options.digits.value_or(default_digits))));
}

}  // namespace

Plan<Judgement> ResultColumns::plan(const Command& command, RowRequest row, const JudgeOptions& options,
                                    const Context& context) {
  pick_columns(command, row, options);
  std::vector<std::string> words = row.request.words();
  words.emplace_back(command.name);
  std::shared_ptr<SharedTable>& shared = tables_[{std::move(words), row.request.options()}];
  Cost cost;
  if (!shared) {
    const PreparedTable prepared(row.request, context);
    if (!row.key_column.empty() && prepared.job_count() > 1)
      throw InputError(
          fmt::format("a row with {} is about one piece and board; give no list or range", row.key_column));
    cost.seconds = prepared.estimated_seconds();
    for (std::size_t job = 0; job < prepared.job_count(); ++job)
      cost.bytes = std::max(cost.bytes, prepared.cost_of(job).bytes);
    shared = std::make_shared<SharedTable>(row.request, row.key_column);
  }
  shared->add_reader();
  return {"auto", cost, ResultsJudge{std::move(row), shared, options.tolerance}};
}

}  // namespace safesquares::claims
