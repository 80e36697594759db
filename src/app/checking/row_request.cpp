#include "app/checking/row_request.hpp"

#include <fmt/format.h>

#include "app/checking/program_words.hpp"
#include "board/model_rules.hpp"
#include "questions/sheets/errors.hpp"

namespace safesquares::claims {
namespace {

class RequestBuilder {
 public:
  RequestBuilder(const Command& command, const ClaimRow& row, bool beside_value, const Context& context)
      : command_(command), row_(row), beside_value_(beside_value), context_(context) {}

  RowRequest build() && {
    add_quantity();
    for (const Column column : question_columns) {
      if (!row_.fields[column].empty()) in_column(column, [&] { add_question(column, row_.fields[column]); });
    }
    for (const auto& [name, field] : row_.others) add_other(name, field.text);
    for (const Column column : {Column::exact, Column::decimal, Column::numerator, Column::denominator}) {
      if (!row_.fields[column].empty()) built_.results.emplace_back(name_of(column), row_.fields[column]);
    }
    return std::move(built_);
  }

 private:
  void set(std::string_view option, const std::string& value = {}) {
    if (has_option(command_, option)) {
      built_.request.set(std::string(option), value);
    } else if (!beside_value_) {
      throw InputError(fmt::format("{} has no meaning for '{}'; leave it out", option, command_.name));
    }
  }

  void add_quantity() {
    const std::string& quantity = row_.fields[Column::quantity];
    if (command_.name == "search") {
      built_.request.add_word(quantity);
    } else if (command_.name == "tours" && !quantity.empty()) {
      const bool open = find_quantity(quantity).needs.puzzle == RequiredInputs::Puzzle::open_tour;
      if (open) set("open");
      if (!open && !row_.fields[Column::start].empty()) refuse(Column::start, "a closed tour has no start");
    } else if (quantity == "variance-count" && command_.name == "variance") {
      set("count");
    } else if (quantity == "scaled-variance") {
      set("of", "variance");
    } else if (!quantity.empty()) {
      find_quantity(quantity);
    }
  }

  void add_question(Column column, const std::string& field) {
    const std::string name(name_of(column));
    ParameterLists lists;
    lists.read(column, field, context_);
    if (column == Column::piece && lists.army.empty()) {
      built_.request.add_word(field);
    } else if (column == Column::piece) {
      if (!has_option(command_, "army") && lists.army.size() == 1)
        built_.request.add_word(lists.pieces[0].name());
      set("army", field);
    } else if (column == Column::model) {
      if (shares_cells(lists.model.placement())) set("placement", "independent");
      if (lists.model.own_cell() == OwnCell::ignored) set("own-cell", "ignored");
      if (lists.torus) set("torus");
      if (lists.blocking) set("blocking");
      if (lists.coin) set("coin", lists.coin->str());
    } else if (column == Column::ring && command_.name == "census") {
      set("by", "ring");
      set_key(name, lists.ring);
    } else if (!has_option(command_, name) && has_column(command_, name) && column != Column::start) {
      built_.results.emplace_back(name, field);
    } else {
      set(column == Column::start ? "from" : name, field);
    }
  }

  void add_other(const std::string& name, const std::string& field) {
    const bool of_all_cells = row_.fields[Column::cell].empty() && row_.fields[Column::ring].empty();
    if ((name == "attackers" && of_all_cells) || (name == "safe" && command_.name == "distribution")) {
      set_key(name, {Expression::parse(field)});
    } else if (name == "name") {
      built_.key_column = name;
      built_.key = field;
    } else if (name == "id") {
      built_.request.add_word(field);
    } else if (name == "witness") {
      set("at", field);
    } else if (has_option(command_, name)) {
      set(name, field);
    } else {
      built_.results.emplace_back(name, field);
    }
  }

  void set_key(const std::string& column, const std::vector<Expression>& numbers) {
    std::vector<Integer> values;
    values.reserve(numbers.size());
    for (const Expression& number : numbers) values.push_back(number.integer({}, context_));
    built_.key_column = column;
    built_.key = coordinates_field(values).str();
  }

  const Command& command_;
  const ClaimRow& row_;
  bool beside_value_;
  const Context& context_;
  RowRequest built_{Request(std::string(command_.name))};
};

}  // namespace

RowRequest request_of(const Command& command, const ClaimRow& row, bool beside_value,
                      const Context& context) {
  return RequestBuilder(command, row, beside_value, context).build();
}

}  // namespace safesquares::claims
