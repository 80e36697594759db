#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "app/plots/axis.hpp"
#include "app/plots/figures.hpp"

namespace safesquares {
namespace {

/// More bars than this are thinner than a pixel, so only the tallest of each such strip is drawn.
constexpr double bars_across = 1000;

/// Cuts off the tails of a distribution, where the bars would be too low to see, and says so in `x_name`.
void trim_tails(PlotGroup& group, std::string& x_name) {
  const double tallest = std::ranges::max(group.ys, {}, &Approximation::log10).log10();
  const auto is_visible = [&](const Approximation& y) { return y.log10() >= tallest - 3; };
  const auto first = std::ranges::find_if(group.ys, is_visible) - group.ys.begin();
  const auto end = group.ys.rend() - std::find_if(group.ys.rbegin(), group.ys.rend(), is_visible);
  const auto span = [&](std::ptrdiff_t from, std::ptrdiff_t to) {
    return Approximation::of(group.xs.begin()[to - 1]).value() -
           Approximation::of(group.xs.begin()[from]).value();
  };
  // A short axis has room for every value.
  const double whole = span(0, std::ssize(group.xs));
  if (first >= end || whole <= 20 || span(first, end) > 0.75 * whole) return;
  x_name += " (thin tails not shown)";
  group.xs = {group.xs.begin() + first, group.xs.begin() + end};
  group.ys = {group.ys.begin() + first, group.ys.begin() + end};
}

std::string bar_panel(const PlotData& data, PlotGroup group) {
  std::string x_name(data.picture.x);
  if (x_name == "safe") {
    x_name = "safe cells";
    trim_tails(group, x_name);
  }
  std::vector<double> places;
  Axis x_axis = Axis::of_fields(x_name, group.xs, Axis::Scale::linear, places);
  const Axis y_axis(group.y_name, group.ys, Axis::Scale::from_zero);
  const double length = x_axis.most() - x_axis.least();
  double gap = length > 0 ? length : 1;
  for (std::size_t i = 1; i < places.size(); ++i)
    if (places[i] > places[i - 1]) gap = std::min(gap, places[i] - places[i - 1]);
  const double strip = length / bars_across;
  std::map<double, double> heights;
  for (std::size_t i = 0; i < places.size(); ++i) {
    const double height = y_axis.place(group.ys[i]);
    const double place = gap < strip ? strip * std::round(places[i] / strip) : places[i];
    if (std::isnan(place)) continue;
    double& tallest = heights.emplace(place, height).first->second;
    tallest = std::max(tallest, height);
  }
  x_axis.pad(0.7 * gap);
  std::string text = x_axis.commands("x") + y_axis.commands("y");
  text += fmt::format("set boxwidth {:e} absolute\nplot '-' with boxes fillstyle solid linecolor '{}'\n",
                      std::max(0.8 * gap, strip), series_colours.front());
  for (const auto& [place, height] : heights) text += fmt::format("{} {}\n", place, height);
  return text.append("e\n").append(close_panel);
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
  open_page(figure);
  figure.commands += heading_at(figure, (first.left + figure.width - 30) / 2, 20, title);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t row = i / columns;
    const Frame frame{first.left + across * static_cast<double>(i % columns),
                      first.top + down * static_cast<double>(row), first.width, first.height};
    figure.commands += fmt::format("set label {} at graph 0.5,1 center offset 0,0.8\n",
                                   gnuplot_string(describe(labels[i], /*with_usual_density=*/true)));
    figure.commands += panel_at(figure, frame) + bar_panel(data, data.groups[i]);
  }
  figure.commands += close_page;
  return figure;
}

}  // namespace safesquares
