// Bar charts, and the steps and the normal curve of a distribution, as gnuplot commands.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numbers>
#include <numeric>

#include "app/plots/figures.hpp"
#include "base/integers.hpp"

namespace safesquares {
namespace {

/// More bars than this are thinner than a pixel, so only the tallest of each such strip is drawn.
constexpr double bars_across = 1000;

/// A group's ys as weights at its xs, which are whole numbers.
struct DrawnLaw {
  explicit DrawnLaw(const PlotGroup& group)
      : unit(std::ranges::max(group.ys, {}, &Approximation::log10).log10()) {
    const Integer first = floor_of(group.xs.front().rational().value());
    Integer divisor;
    for (std::size_t i = 0; i < group.xs.size(); ++i) {
      const Integer offset = floor_of(group.xs[i].rational().value()) - first;
      divisor = gcd(divisor, offset);
      offsets.push_back(approximate(offset));
      weights.push_back(std::pow(10, group.ys[i].log10() - unit));
    }
    if (group.cumulative) std::adjacent_difference(weights.begin(), weights.end(), weights.begin());
    spacing = approximate(divisor);
    total = std::reduce(weights.begin(), weights.end());
    mean = std::inner_product(offsets.begin(), offsets.end(), weights.begin(), 0.0) / total;
    for (std::size_t i = 0; i < offsets.size(); ++i)
      deviation = std::hypot(deviation, (offsets[i] - mean) * std::sqrt(std::max(weights[i], 0.0) / total));
  }

  /// The height that a normal law with this mean and variance gives a bar, or a step, at this offset. A
  /// narrow law's density would dwarf the bars, so it is cut off at the weight of all of them.
  Approximation normal_at(double offset, bool cumulative) const {
    const double z = (offset - mean) / deviation / std::numbers::sqrt2;
    const double density = std::exp(-z * z) * std::numbers::inv_sqrtpi / std::numbers::sqrt2 / deviation;
    return {total * (cumulative ? std::erfc(-z) / 2 : std::min(spacing * density, 1.0)), unit};
  }

  /// The weights are in units of 10 to this power, and the offsets are from the first x.
  double unit;
  std::vector<double> offsets;
  std::vector<double> weights;
  /// Every offset is a multiple of this.
  double spacing = 0;
  double total = 0;
  double mean = 0;
  double deviation = 0;
};

/// Cuts off the tails of a distribution, where the bars would be too low to see, and says so in `x_name`.
/// Returns the offset of the first x that is left.
double trim_tails(PlotGroup& group, const DrawnLaw& law, std::string& x_name) {
  const auto is_visible = [least = std::ranges::max(law.weights) / 1000](double weight) {
    return weight >= least;
  };
  const auto first = std::ranges::find_if(law.weights, is_visible) - law.weights.begin();
  const auto end = law.weights.rend() - std::find_if(law.weights.rbegin(), law.weights.rend(), is_visible);
  // A short axis has room for every value.
  const double whole = law.offsets.back();
  if (first >= end || whole <= 20 || law.offsets.begin()[end - 1] - law.offsets.begin()[first] > 0.75 * whole)
    return 0;
  x_name += " (thin tails not shown)";
  group.xs = {group.xs.begin() + first, group.xs.begin() + end};
  group.ys = {group.ys.begin() + first, group.ys.begin() + end};
  return law.offsets.begin()[first];
}

std::string bar_panel(const PlotData& data, PlotGroup group) {
  const bool of_safe_cells = data.picture.x == "safe";
  std::string x_name(of_safe_cells ? "safe cells" : data.picture.x);
  const DrawnLaw law(group);
  const double first_offset = of_safe_cells ? trim_tails(group, law, x_name) : 0;
  std::vector<double> places;
  Axis x_axis = Axis::of_fields(x_name, group.xs, Axis::Scale::linear, places);
  const double length = x_axis.max() - x_axis.min();
  double gap = length > 0 ? length : 1;
  for (std::size_t i = 1; i < places.size(); ++i)
    if (places[i] > places[i - 1]) gap = std::min(gap, places[i] - places[i - 1]);
  x_axis.pad(0.7 * gap);

  constexpr int curve_points = 300;
  std::vector<double> curve_places;
  std::vector<Approximation> values = group.ys;
  for (int point = 0; data.typed.normal_curve && law.deviation > 0 && point <= curve_points; ++point) {
    const double along = (length + gap) * point / curve_points - gap / 2;
    curve_places.push_back(places.front() + along);
    values.push_back(law.normal_at(first_offset + along, group.cumulative));
  }
  const Axis y_axis(group.y_name, values, Axis::Scale::from_zero);

  const double strip = length / bars_across;
  std::map<double, double> heights;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double height = y_axis.place(group.ys[i]);
    const double place = gap < strip ? strip * std::round(places[i] / strip) : places[i];
    if (std::isnan(place)) continue;
    double& tallest = heights.emplace(place, height).first->second;
    tallest = std::max(tallest, height);
  }
  std::string text = x_axis.commands("x") + y_axis.commands("y");
  std::string rows;
  // Steps rise from 0 unless their tail was cut, and the last one needs a length.
  if (group.cumulative && !heights.empty()) {
    heights.emplace(x_axis.max() + gap / 2, heights.rbegin()->second);
    if (first_offset == 0) heights.emplace(x_axis.min() - gap / 2, 0);
  }
  for (const auto& [place, height] : heights) rows += fmt::format("{} {}\n", place, height);
  PlotCommand curves;
  const char* style = group.cumulative ? "steps linewidth 2" : "boxes fillstyle solid";
  curves.add(fmt::format("with {} linecolor '{}'", style, series_colours[0]), "", rows);
  if (!curve_places.empty()) {
    rows.clear();
    for (std::size_t point = 0; point < curve_places.size(); ++point)
      rows += fmt::format("{} {}\n", curve_places[point], y_axis.place(values[places.size() + point]));
    curves.add(fmt::format("with lines linewidth 2 linecolor '{}'", series_colours[1]), "normal law", rows);
    text += fmt::format("set key inside right {} samplen 2\n", group.cumulative ? "bottom" : "top");
  }
  return text + fmt::format("set boxwidth {:e} absolute\n", std::max(0.8 * gap, strip)) + curves.commands();
}

}  // namespace

Figure bar_figure(const PlotData& data) {
  std::vector<Labels> labels = data.labels();
  const std::string title = take_title(labels, data.typed);
  const std::size_t count = labels.size();
  const std::size_t columns = count == 4 ? 2 : std::min<std::size_t>(count, 3);
  const std::size_t rows = (count + columns - 1) / columns;
  const Frame first = count == 1 ? Frame{100, 45, 520, 340} : Frame{100, 70, 280, 190};
  const double across = first.left + first.width + 10;
  const double down = first.height + 90;
  Figure figure{std::max(across * static_cast<double>(columns) + 20, heading_width(title)),
                first.top + down * static_cast<double>(rows) - 24};
  figure.commands += heading_at(figure, (first.left + figure.width - 30) / 2, 20, title);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / columns;
    const Frame frame{first.left + across * static_cast<double>(i % columns),
                      first.top + down * static_cast<double>(row), first.width, first.height};
    figure.commands += fmt::format("set label {} at graph 0.5,1 center offset 0,0.8\n",
                                   gnuplot_string(describe(labels[i], /*with_usual_density=*/true)));
    figure.commands += panel_at(figure, frame) + bar_panel(data, data.groups[i]);
  }
  return figure;
}

}  // namespace safesquares
