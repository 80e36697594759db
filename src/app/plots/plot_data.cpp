// Gathers a table's records into series, and fits axes to their values.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <optional>

#include "app/output/diagram.hpp"
#include "app/plots/figures.hpp"
#include "app/plots/gnuplot.hpp"
#include "base/integers.hpp"
#include "questions/catalogue.hpp"

namespace safesquares {
namespace {

std::string meaning_of(std::string_view column, const Record& record) {
  if (column == "mean" && record["quantity"].str() == "cover")
    return "sampled pieces to cover the board, ± one standard error";
  if (column == "mean") return "sampled proportion of safe cells, ± one standard error";
  if (!record["seed"].empty() || column == "rate" || column == "extrapolated")
    return fmt::format("{} (an estimate)", column);
  if (column == "cumulative") return "chance of at most so many";
  if (column == "bound") return "bound on the variance";
  if (column != "decimal") return std::string(column);
  if (record["quantity"].str() == "scaled-variance") return "p times the variance";
  const std::string quantity = record["quantity"].empty() ? "mean" : record["quantity"].str();
  return std::string(find_quantity(quantity, !record["attacked"].empty()).meaning);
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
  if (!record.diagram->names.empty()) remarks.push_back(record.diagram->legend());
  return remarks;
}

/// A number such as p = 2^999 would run off the page.
std::string fit_for_a_title(const std::string& label) {
  constexpr std::size_t longest = 12;
  if (label.size() <= longest || label.find_first_not_of("0123456789") != std::string::npos)
    return "= " + label;
  return fmt::format("≈ {}.{}e{}", label.front(), label.substr(1, 3), label.size() - 1);
}

/// Gnuplot multiplies the ends of a range, so it needs room within a double.
constexpr double widest_exponent = 140;
/// Values closer than this share of their size get no ticks of their own.
constexpr double finest_spread = 1e-9;

bool crowds_at_the_low_end(std::vector<double> exponents) {
  std::ranges::sort(exponents);
  const double median = exponents[(exponents.size() - 1) / 2];
  return exponents.back() - exponents.front() >= 1.5 && exponents.back() - median >= 0.7;
}

/// Gives 1, 2 or 5 times a power of ten, for about `count` ticks.
double tick_step(double length, double count) {
  const double power = std::pow(10, std::floor(std::log10(length / count)));
  for (const double factor : {1, 2, 5})
    if (factor * power * count >= length) return factor * power;
  return 10 * power;
}

/// Over few decades, the powers of ten alone are too few to read from.
std::vector<double> logarithmic_ticks(double least, double most) {
  const double decades = std::log10(most / least);
  if (decades < 0.5) return {least, most};
  std::vector<double> digits{1};
  if (decades < 2.5) digits = {1, 2, 5};
  if (decades < 1) digits = {1, 2, 3, 5, 7};
  const auto step = static_cast<int>(std::ceil(decades / 7));
  std::vector<double> ticks;
  for (int power = step * static_cast<int>(std::floor(std::log10(least) / step));
       power <= std::log10(most) + 1; power += step)
    for (const double digit : digits) ticks.push_back(digit * std::pow(10, power));
  return ticks;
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
  for (const Label label : {label_k, label_shape, label_d, label_n, label_p, label_attacked, label_order}) {
    const std::string& value = labels.at(label);
    if (value.empty() || (label == label_d && value == "1" && !with_usual_density)) continue;
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", label_columns.at(label), fit_for_a_title(value));
  }
  return text + (text.empty() || labels[label_column].empty() ? "" : ": ") + labels[label_column];
}

void PlotData::add(const Record& record) {
  const std::string_view y = picture.y;
  if (picture.shows_witness() && !record.diagram) return;
  Labels own;
  std::ranges::transform(label_columns, own.begin(),
                         [&](std::string_view column) { return record[column].str(); });
  if (own[label_order] == "0") own[label_order].clear();
  if (!typed.army.empty()) own[label_piece] = typed.army;
  const bool one_record_each = picture.x.empty() || picture.shows_witness();
  if (one_record_each || groups.empty() || groups.back().labels != own) {
    const auto number_if = [&](bool belongs, std::string_view column) {
      return belongs ? Approximation::of(record[column]) : Approximation();
    };
    const bool converges = picture.kind == Picture::Kind::convergence;
    groups.push_back(
        {.labels = std::move(own),
         .y_name = meaning_of(y, record),
         .cumulative = y == "cumulative",
         .standard_error = number_if(y == "mean", "standard_error"),
         .error = number_if(converges, "error"),
         .limit = number_if(converges, "limit"),
         .estimate = number_if(converges, "extrapolated"),
         .diagram = record.diagram,
         .from = record["from"].str(),
         .remarks = picture.shows_witness() ? remarks_on_placement(record) : std::vector<std::string>()});
  }
  PlotGroup& group = groups.back();
  if (!one_record_each && picture.x != "cell") group.xs.push_back(record[picture.x]);
  if (y == "numerator" || y == "denominator") {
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

Axis::Axis(std::string name, std::span<const Approximation> values, Scale scale) : name_(std::move(name)) {
  std::vector<double> exponents;
  bool all_positive = true;
  for (const Approximation& value : values) {
    if (value.mantissa > 0) exponents.push_back(value.log10());
    if (value.mantissa <= 0) all_positive = false;
  }
  if (!exponents.empty()) {
    logarithmic_ = scale == Scale::logarithmic ||
                   (scale == Scale::suited && all_positive && crowds_at_the_low_end(exponents));
    const auto [least, most] = std::ranges::minmax(exponents);
    as_exponents_ = std::abs(most) > widest_exponent || (logarithmic_ && least < -widest_exponent);
  }
  if (as_exponents_) {
    logarithmic_ = false;
    name_ = "log₁₀ of " + name_;
  }
  from_zero_ = scale == Scale::from_zero && !as_exponents_;
  bool first = !from_zero_;
  for (const Approximation& value : values) {
    const double at = place(value);
    if (std::isnan(at)) continue;
    if (std::exchange(first, false)) min_ = max_ = at;
    min_ = std::min(min_, at);
    max_ = std::max(max_, at);
    whole_ = whole_ && at == std::floor(at);
  }
}

Axis Axis::of_fields(std::string name, std::span<const Field> fields, Scale scale,
                     std::vector<double>& places) {
  std::vector<Approximation> values(fields.size());
  std::ranges::transform(fields, values.begin(), Approximation::of);
  const auto large_and_near_first = [&](const Approximation& value) {
    return std::abs(value.log10() - values.front().log10()) < 1e-5 && value.log10() > 6;
  };
  const auto is_integer = [](const Field& field) { return field.kind() == Field::Kind::integer; };
  std::vector<std::string> categories;
  if (!std::ranges::all_of(values, &Approximation::known)) {
    std::map<std::string, std::size_t> seen;
    for (std::size_t i = 0; i < fields.size(); ++i) {
      const auto [entry, is_new] = seen.emplace(fields[i].str(), seen.size());
      if (is_new) categories.push_back(entry->first);
      values[i] = {static_cast<double>(entry->second)};
    }
  } else if (std::ranges::all_of(values, large_and_near_first) && std::ranges::all_of(fields, is_integer)) {
    const Integer origin = *parse_integer(fields.front().str());
    name += " − " + brief(origin);
    for (std::size_t i = 0; i < fields.size(); ++i)
      values[i] = {approximate(*parse_integer(fields[i].str()) - origin)};
  }
  Axis axis(std::move(name), values, scale);
  axis.categories_ = std::move(categories);
  places.clear();
  for (const Approximation& value : values) places.push_back(axis.place(value));
  return axis;
}

double Axis::place(const Approximation& value) const {
  if ((logarithmic_ || as_exponents_) && !(value.mantissa > 0))
    return std::numeric_limits<double>::quiet_NaN();
  return as_exponents_ ? value.log10() : value.value();
}

std::string Axis::commands(std::string_view letter) const {
  const bool colours = letter == "cb";
  std::string text = fmt::format("set {0}label {1}\nunset logscale {0}\n", letter, gnuplot_string(name_));
  if (logarithmic_) {
    const double factor = std::pow(10, std::max(0.04 * std::log10(max_ / min_), 0.03));
    const std::vector<double> ticks = logarithmic_ticks(min_, max_);
    return text +
           fmt::format(
               "set {0}range [{1:e}:{2:e}]\nset logscale {0}\nset {0}tics ({3:e})\nset format {0} '%.4g'\n",
               letter, min_ / factor, max_ * factor, fmt::join(ticks, ", "));
  }
  const double size = std::max(std::abs(min_), std::abs(max_));
  double room = std::max(room_, colours ? 0 : 0.04 * (max_ - min_));
  if (max_ - min_ <= finest_spread * size) room = whole_ ? std::max(1.0, 0.01 * size) : 0.01 * size;
  const double low = from_zero_ ? 0 : min_ - room;
  const double high = max_ + room;
  text += fmt::format("set {}range [{:.17e}:{:.17e}]\n", letter, low, high);
  if (!categories_.empty()) {
    std::vector<std::string> ticks;
    for (std::size_t i = 0; i < categories_.size(); i += 1 + categories_.size() / 11)
      ticks.push_back(fmt::format("{} {}", gnuplot_string(categories_[i]), i));
    return text + fmt::format("set {}tics ({})\n", letter, fmt::join(ticks, ", "));
  }
  const double step =
      std::max(tick_step(high - low, letter == "x" && size >= 1e4 ? 5 : 7), whole_ ? 1.0 : 0.0);
  // Enough digits to tell neighbouring ticks apart.
  const double digits = std::max(6.0, 2 + std::ceil(std::log10(high / step + 1)));
  return text + fmt::format("set {0}tics {1:e}\nset format {0} '%.{2:.0f}g'\n", letter, step, digits);
}

}  // namespace safesquares
