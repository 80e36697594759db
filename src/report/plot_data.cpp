#include "report/plot_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace safesquares {
namespace {

double read_double(std::string_view text) {
  double value = 0;
  std::from_chars(text.data(), text.data() + text.size(), value);
  return value;
}

/// Reads an integer or a decimal of any length.
Approximation read_approximation(std::string_view text) {
  constexpr std::size_t enough_characters = 40;
  const std::size_t e = text.find('e');
  const double exponent = e == std::string_view::npos ? 0 : read_double(text.substr(e + 1));
  text = text.substr(0, e);
  const std::size_t whole_digits = std::min(text.find('.'), text.size());
  const std::size_t dropped = whole_digits - std::min(whole_digits, enough_characters);
  return {read_double(text.substr(0, enough_characters)), exponent + static_cast<double>(dropped)};
}

std::string meaning_of(std::string_view column, const Record& record) {
  using Meaning = std::pair<std::string_view, std::string_view>;
  constexpr auto meanings = std::to_array<Meaning>({
      {"mean", "expected proportion of safe cells"},
      {"mean-count", "expected number of safe cells"},
      {"mean-covered", "expected proportion of covered cells"},
      {"mean-covered-count", "expected number of covered cells"},
      {"cell-safe", "chance that the cell is safe"},
      {"variance", "variance of the safe proportion"},
      {"variance-count", "variance of the number of safe cells"},
  });
  if (column == "mean") return "sampled proportion of safe cells, ± one standard error";
  if (column != "decimal") return std::string(column);
  const std::string quantity = record["quantity"].empty() ? "mean" : record["quantity"].str();
  const auto* const known = std::ranges::find(meanings, quantity, &Meaning::first);
  return known == meanings.end() ? quantity : std::string(known->second);
}

/// A number such as p = 2^999 would run off the page.
std::string fit_for_a_title(const std::string& label) {
  constexpr std::size_t longest = 12;
  if (label.size() <= longest || label.find_first_not_of("0123456789") != std::string::npos)
    return "= " + label;
  return fmt::format("≈ {}.{}e{}", label.front(), label.substr(1, 3), label.size() - 1);
}

}  // namespace

Approximation Approximation::of(const Field& field) {
  const std::string_view text = field.str();
  if (field.kind() == Field::Kind::integer || field.kind() == Field::Kind::decimal)
    return read_approximation(text);
  if (field.kind() != Field::Kind::fraction) return {};
  const Approximation above = read_approximation(text.substr(0, text.find('/')));
  const Approximation below = read_approximation(text.substr(text.find('/') + 1));
  return {above.mantissa / below.mantissa, above.exponent - below.exponent};
}

std::string describe(const Labels& labels, bool with_usual_density) {
  std::string text = labels[label_piece];
  for (const Label label : {label_k, label_d, label_n, label_p}) {
    const std::string& value = labels.at(label);
    if (value.empty() || (label == label_d && value == "1" && !with_usual_density)) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", label_columns.at(label), fit_for_a_title(value));
  }
  return text;
}

void PlotData::add(const Record& record) {
  const std::string_view y = picture.kind == Picture::Kind::convergence ? "decimal" : picture.y;
  if (groups.empty()) {
    y_name = meaning_of(y, record);
    if (record["model"].str() != "paper") model = record["model"].str();
  }
  Labels own;
  std::ranges::transform(label_columns, own.begin(),
                         [&](std::string_view column) { return record[column].str(); });
  const bool one_record_each = picture.x.empty();
  if (one_record_each || groups.empty() || groups.back().labels != own) {
    groups.push_back({.labels = std::move(own),
                      .error = Approximation::of(record[y == "mean" ? "standard_error" : "error"]),
                      .limit = Approximation::of(record["limit"]),
                      .estimate = Approximation::of(record["extrapolated"]),
                      .from = record["from"].str()});
  }
  if (!one_record_each && picture.x != "cell") groups.back().xs.push_back(record[picture.x]);
  groups.back().ys.push_back(Approximation::of(record[y]));
}

std::vector<Labels> PlotData::labels() const {
  std::vector<Labels> all(groups.size());
  std::ranges::transform(groups, all.begin(), &PlotGroup::labels);
  return all;
}

std::string take_title(std::span<Labels> all, const std::string& model) {
  Labels shared;
  for (std::size_t label = 0; label < shared.size(); ++label) {
    if (!std::ranges::all_of(all, [&](const Labels& one) { return one.at(label) == all.front().at(label); }))
      continue;
    for (Labels& one : all) shared.at(label) = std::exchange(one.at(label), {});
  }
  const std::string title = describe(shared);
  return title + (title.empty() || model.empty() ? "" : ", ") + model;
}

}  // namespace safesquares
