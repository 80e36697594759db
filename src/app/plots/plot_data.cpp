#include "app/plots/plot_data.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <optional>

#include "app/plots/drawing.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

std::string meaning_of(std::string_view column, const Record& record) {
  if (column == "mean") return "sampled proportion of safe cells, ± one standard error";
  if (!record["seed"].empty()) return fmt::format("{} (an estimate)", column);
  if (column == "bound") return "bound on the variance";
  if (column == "rate" || column == "extrapolated") return fmt::format("{} (an estimate)", column);
  if (column != "decimal") return std::string(column);
  if (record["quantity"].str() == "scaled-variance") return "p times the variance";
  return std::string(find_quantity(record["quantity"].empty() ? "mean" : record["quantity"].str()).meaning);
}

std::vector<std::string> remarks_on_placement(const Record& record) {
  std::vector<std::string> remarks;
  // A search whose counts alone are unfinished has a placement that is all it claims to be.
  if (record.misleads_in(std::vector<std::string>{"p", "safe"})) {
    std::string& doubt = remarks.emplace_back("UNPROVEN: the best placement found so far");
    if (!record["lower"].empty() && !record["upper"].empty()) {
      doubt += fmt::format("; the optimum has from {} to {} {}", record["lower"].str(), record["upper"].str(),
                           record["goal"].str() == "safest" ? "safe cells" : "pieces");
    }
  }
  if (!record[letters_column].empty()) remarks.push_back(record[letters_column].str());
  return remarks;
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
  constexpr int digits = 17;
  const std::optional<Rational> exact = field.rational();
  if (!exact && field.rounded() == nullptr) return {};
  const Decimal value = exact ? to_decimal(*exact, digits) : *field.rounded();
  const std::int64_t exponent = std::abs(value.exponent()) < 100 ? 0 : value.exponent();
  return {
      Decimal(value.negative(), value.digits().substr(0, digits), value.exponent() - exponent).to_double(),
      static_cast<double>(exponent)};
}

std::string describe(const Labels& labels, bool with_usual_density) {
  std::string text = labels[label_piece];
  for (const Label label : {label_k, label_shape, label_d, label_n, label_p}) {
    const std::string& value = labels.at(label);
    if (value.empty() || (label == label_d && value == "1" && !with_usual_density)) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", label_columns.at(label), fit_for_a_title(value));
  }
  return text + (text.empty() || labels[label_column].empty() ? "" : ": ") + labels[label_column];
}

void PlotData::add(const Record& record) {
  const std::string_view y = picture.y;
  if (y == signs_column && record[y].empty()) return;
  Labels own;
  std::ranges::transform(label_columns, own.begin(),
                         [&](std::string_view column) { return record[column].str(); });
  if (!typed.army.empty()) own[label_piece] = typed.army;
  const bool one_record_each = picture.x.empty() || y == signs_column;
  if (one_record_each || groups.empty() || groups.back().labels != own) {
    const auto number_if = [&](bool belongs, std::string_view column) {
      return belongs ? Approximation::of(record[column]) : Approximation();
    };
    const bool converges = picture.kind == Picture::Kind::convergence;
    groups.push_back(
        {.labels = std::move(own),
         .y_name = meaning_of(y, record),
         .standard_error = number_if(y == "mean", "standard_error"),
         .error = number_if(converges, "error"),
         .limit = number_if(converges, "limit"),
         .estimate = number_if(converges, "extrapolated"),
         .from = record["from"].str(),
         .remarks = y == signs_column ? remarks_on_placement(record) : std::vector<std::string>()});
  }
  PlotGroup& group = groups.back();
  if (!one_record_each && picture.x != "cell") group.xs.push_back(record[picture.x]);
  if (y == signs_column) {
    for (const char sign : record[y].str()) group.ys.push_back({static_cast<double>(cell_signs.find(sign))});
  } else if (y == "numerator" || y == "denominator") {
    const Field& exact = record["exact"];
    group.ys.push_back(Approximation::of(y == "numerator" ? exact.numerator() : exact.denominator()));
  } else {
    group.ys.push_back(Approximation::of(record[y]));
  }
}

bool PlotData::has_numbers() const {
  return std::ranges::any_of(
      groups, [](const PlotGroup& group) { return std::ranges::any_of(group.ys, &Approximation::known); });
}

std::vector<Labels> PlotData::labels() const {
  std::vector<Labels> all(groups.size());
  std::ranges::transform(groups, all.begin(), &PlotGroup::labels);
  return all;
}

std::string take_title(std::span<Labels> all, const TypedOptions& typed) {
  Labels shared;
  for (std::size_t label = 0; label < shared.size(); ++label) {
    if (!std::ranges::all_of(all, [&](const Labels& one) { return one.at(label) == all.front().at(label); }))
      continue;
    for (Labels& one : all) shared.at(label) = std::exchange(one.at(label), {});
  }
  std::string title = describe(shared);
  for (const std::string& part : typed.setting) title += (title.empty() ? "" : ", ") + part;
  return title;
}

}  // namespace safesquares
