// Reads claims from JSON: {"rows": [ROW, ...]} as the program writes it, [ROW, ...], or one ROW after
// another. The parser's event interface keeps every digit of a number, which its trees would round.
#include <fmt/format.h>

#include <cstdint>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

#include "base/text.hpp"
#include "questions/sheets/sheet.hpp"

namespace safesquares::claims {
namespace {

class JsonRows final : public nlohmann::json::json_sax_t {
 public:
  JsonRows(std::string_view text, RowBuilder& rows) : text_(text), input_(std::string(text)), rows_(rows) {}

  void read() {
    while (!(input_ >> std::ws).eof()) {
      if (!nlohmann::json::sax_parse(input_, this, nlohmann::json::input_format_t::json, /*strict=*/false,
                                     /*ignore_comments=*/true))
        return;
    }
    if (header_names_.empty()) fail("there are no claims in the JSON; add a row");
  }

  bool null() override { return value(""); }
  bool boolean(bool truth) override { return value(truth ? "yes" : "no"); }
  bool number_integer(std::int64_t number) override { return value(std::to_string(number)); }
  bool number_unsigned(std::uint64_t number) override { return value(std::to_string(number)); }
  /// The parser puts the decimal mark of the C locale in force in place of the point.
  bool number_float(double /*rounded*/, const std::string& digits) override {
    std::string number = digits;
    const std::size_t mark = number.find_first_not_of("0123456789eE+-");
    if (mark != std::string::npos) number[mark] = '.';
    return value(number);
  }
  bool string(std::string& text) override { return value(trim_blanks(text)); }
  bool binary(binary_t& /*bytes*/) override { return false; }

  bool key(std::string& name) override {
    if (depth_ == row_depth_) names_.push_back(std::move(name));
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    if (row_depth_ != 0) {
      value("{...}");
    } else {
      row_depth_ = depth_ + 1;
      record_ = {line(), {}, false};
    }
    ++depth_;
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (depth_ == 1 && row_depth_ == 1 && names_.back() == "rows") {
      outer_names_ = std::exchange(names_, {});
      row_depth_ = 0;
    } else if (depth_ > 0 && !value("[...]")) {
      return false;
    }
    ++depth_;
    return true;
  }

  bool end_object() override {
    if (depth_-- != row_depth_) return true;
    row_depth_ = 0;
    if (depth_ == 0 && !outer_names_.empty()) return end_table();
    if (names_.empty()) return true;
    if (names_ != header_names_) rows_.set_header(make_header(names_, rows_.options()), record_.line);
    header_names_ = std::exchange(names_, {});
    rows_.add(std::move(record_));
    return true;
  }

  bool end_array() override {
    if (--depth_ == 1 && !outer_names_.empty() && row_depth_ == 0) row_depth_ = 1;
    return true;
  }

  bool parse_error(std::size_t /*offset*/, const std::string& token,
                   const nlohmann::json::exception& error) override {
    constexpr int number_overflow = 406;
    return fail(
        fmt::format(fmt::runtime(error.id == number_overflow ? "{} is too large for a JSON number; quote it"
                                                             : "this is not valid JSON, at {}"),
                    in_quotes(printable(token))));
  }

 private:
  std::size_t line() {
    rows_.context().throw_if_stopped();
    const auto offset = static_cast<std::size_t>(input_.rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in));
    for (; counted_ + 1 < offset; ++counted_) line_ += text_[counted_] == '\n' ? 1 : 0;
    return line_;
  }

  bool fail(std::string_view cause) {
    rows_.errors().add(line(), 0, cause);
    return false;
  }

  bool value(std::string_view text) {
    if (row_depth_ == 0)
      return fail(R"(a row must be an object, as {"piece": "rook", "n": 3, "value": "1/21"})");
    if (depth_ == row_depth_) record_.fields.emplace_back(text);
    return true;
  }

  /// Ignoring a "k" beside "rows" would judge other claims than the user's.
  bool end_table() {
    names_.insert(names_.end(), outer_names_.begin(), outer_names_.end());
    outer_names_.clear();
    for (const std::string& name : std::exchange(names_, {})) {
      if (name == "rows" || name == "format_version") continue;
      if (!objection_to(name, {}, rows_.options().program).empty())
        return fail(R"(a column of claims stands beside "rows"; move it into each row)");
    }
    return true;
  }

  std::string_view text_;
  std::istringstream input_;
  RowBuilder& rows_;
  std::size_t counted_ = 0;
  std::size_t line_ = 1;
  /// These count the open brackets: all of them, and those up to the row that is being read, or 0 between
  /// rows.
  std::size_t depth_ = 0;
  std::size_t row_depth_ = 0;
  std::vector<std::string> names_;
  /// These are the keys of the last row, and of the object that holds "rows".
  std::vector<std::string> header_names_;
  std::vector<std::string> outer_names_;
  CsvRecord record_;
};

}  // namespace

bool read_json(std::string_view text, RowBuilder& rows) {
  // No string of JSON spans lines, so these lines are comments.
  const std::string json = without_lines(text, {"#", "//"});
  const std::string_view start = trim(json);
  if (!start.starts_with('{') && !start.starts_with('[') && !start.starts_with("/*")) return false;
  JsonRows(json, rows).read();
  return true;
}

}  // namespace safesquares::claims
