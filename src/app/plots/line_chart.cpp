// Line charts, as gnuplot commands.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "app/plots/figures.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

constexpr std::size_t max_keyed_lines = 28;
constexpr std::size_t max_marked_points = 60;

struct LinePoint {
  double x;
  Approximation y;
  const PlotGroup* group;
};

struct Line {
  std::string name;
  std::vector<LinePoint> points = {};
};

struct LineChart {
  std::string title;
  Axis x_axis;
  std::vector<Line> lines;
};

/// Names each row's p so that rows of one line agree: by its value, or else as it was typed. Gives nothing
/// where that cannot be done, as for -p 0..n.
std::vector<std::string> names_of_p(const PlotData& data, std::size_t& max_per_board) {
  // A run of rows differs only in p. Rows of other runs may lie between them.
  std::map<Labels, std::vector<std::string>> runs;
  std::vector<std::size_t> place_in_run;
  for (Labels labels : data.labels()) {
    std::string p = std::exchange(labels[label_p], {});
    place_in_run.push_back(runs[labels].size());
    runs[labels].push_back(std::move(p));
  }
  bool same_everywhere = true;
  bool as_typed = true;
  for (const auto& [labels, counts] : runs) {
    max_per_board = std::max(max_per_board, counts.size());
    same_everywhere = same_everywhere && counts == runs.begin()->second;
    as_typed = as_typed && counts.size() == data.typed.p.size();
  }
  if (data.typed.p.empty()) return std::vector<std::string>(data.groups.size());
  if (!same_everywhere && !as_typed) return {};
  std::vector<std::string> names;
  names.reserve(place_in_run.size());
  for (const std::size_t place : place_in_run)
    names.push_back((same_everywhere ? runs.begin()->second : data.typed.p)[place]);
  return names;
}

/// Picks the axis with the most values for x, and leaves in `labels` what tells the lines apart.
Label choose_x(const PlotData& data, std::vector<Labels>& labels) {
  std::size_t p_values = 0;
  const std::vector<std::string> p_names = names_of_p(data, p_values);
  const auto values_of = [&](Label label) {
    std::set<std::string_view> seen;
    for (const Labels& one : labels) seen.insert(one.at(label));
    if (seen.contains("")) return std::size_t{0};
    return label == label_p ? p_values : seen.size();
  };
  Label x = label_n;
  if (data.picture.kind == Picture::Kind::lines)
    x = std::ranges::max({label_n, label_p, label_d, label_k, label_attacked, label_order}, {}, values_of);
  // Along the attacks p is constant, so it needs no name.
  if (p_names.empty() && !labels.front()[label_p].empty() && x != label_attacked) x = label_p;
  for (std::size_t i = 0; i < labels.size(); ++i) {
    if (x != label_p && !p_names.empty()) labels[i][label_p] = p_names[i];
    labels[i].at(x).clear();
  }
  return x;
}

/// Reads a label as a number where it is one, and otherwise, as for a box, as text.
Field label_field(const std::string& text) {
  const bool is_number = !text.empty() && text.find_first_not_of("0123456789/") == std::string::npos;
  return is_number ? Field::fraction(Rational(text)) : Field::text(text);
}

LineChart gather_lines(const PlotData& data) {
  std::vector<Labels> labels = data.labels();
  const bool x_is_a_label = data.picture.x.empty();
  const Label x = x_is_a_label ? choose_x(data, labels) : label_n;
  std::vector<Field> xs;
  for (const PlotGroup& group : data.groups) {
    if (x_is_a_label) xs.push_back(label_field(group.labels.at(x)));
    xs.insert(xs.end(), group.xs.begin(), group.xs.end());
  }
  constexpr std::array<std::string_view, label_columns.size()> x_names{
      "",     "", "dimension k", "", "density d", "side n", "number of pieces p", "pieces that attack a cell",
      "order"};
  std::vector<double> places;
  LineChart chart{take_title(labels, data.typed),
                  Axis::of_fields(std::string(x_is_a_label ? x_names.at(x) : data.picture.x), xs,
                                  Axis::Scale::suited, places),
                  {}};
  std::map<Labels, std::size_t> line_of;
  auto place = places.begin();
  for (std::size_t i = 0; i < labels.size(); ++i) {
    const auto [entry, is_new] = line_of.emplace(labels[i], chart.lines.size());
    if (is_new) chart.lines.push_back({describe(labels[i], /*with_usual_density=*/true)});
    for (const Approximation& y : data.groups[i].ys)
      chart.lines[entry->second].points.push_back({*place++, y, &data.groups[i]});
  }
  for (Line& line : chart.lines) std::ranges::stable_sort(line.points, {}, &LinePoint::x);
  return chart;
}

std::string colour_of_line(std::size_t index) {
  return fmt::format("linecolor '{}'", series_colours.at(index % series_colours.size()));
}

/// Shapes and dashes keep the lines apart in grey too, and when the colours run out.
std::string style_of_line(std::size_t index, const Line& line) {
  constexpr std::array shapes{7, 5, 9, 13, 11, 6, 4, 8};
  return fmt::format(
      "with linespoints {} linewidth 1.5 dashtype {} pointtype {} pointsize 0.6 pointinterval {}",
      colour_of_line(index), 1 + index / series_colours.size() % 4, shapes.at(index % shapes.size()),
      line.points.size() <= max_marked_points ? 1 : line.points.size() / 12);
}

/// Gives the limit, or else its last estimate.
Approximation level_of(const Line& line) {
  const PlotGroup& last = *line.points.back().group;
  return last.limit.known() ? last.limit : last.estimate;
}

std::string value_panel(const PlotData& data, const LineChart& chart) {
  std::vector<Approximation> values;
  for (const Line& line : chart.lines) {
    values.push_back(level_of(line));
    for (const LinePoint& point : line.points) {
      values.push_back(point.y);
      for (const double sign : {-1, 1})
        values.push_back({point.y.value() + sign * point.group->standard_error.value()});
    }
  }
  const auto is_sampled = [](const PlotGroup& group) { return group.standard_error.known(); };
  const bool one_column = data.groups.front().y_name == data.groups.back().y_name;
  const Axis y_axis(one_column ? data.groups.front().y_name : "", values,
                    std::ranges::any_of(data.groups, is_sampled) ? Axis::Scale::linear : Axis::Scale::suited);
  PlotCommand curves;
  std::set<bool> proven_levels;
  std::string levels;
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    const Line& line = chart.lines[i];
    const bool sampled = is_sampled(*line.points.front().group);
    std::string rows;
    for (const LinePoint& point : line.points)
      rows += fmt::format("{} {} {}\n", point.x, y_axis.place(point.y),
                          sampled ? point.group->standard_error.value() : 0);
    curves.add("using 1:2 " + style_of_line(i, line), line.name, rows);
    if (sampled)
      curves.add("using 1:($2-$3):(0):(2*$3) with vectors heads size screen 0.005,90 " + colour_of_line(i),
                 "", rows);
    const double level = y_axis.place(level_of(line));
    if (std::isnan(level)) continue;
    const bool proven = line.points.back().group->limit.known();
    proven_levels.insert(proven);
    levels += fmt::format(
        "set arrow from graph 0, first {0:.17e} to graph 1, first {0:.17e} nohead dashtype {1} {2}\n", level,
        proven ? 2 : 3, colour_of_line(i));
  }
  for (const bool proven : proven_levels)
    curves.add(fmt::format("with lines dashtype {} linecolor '#555555'", proven ? 2 : 3),
               proven ? "limit" : "estimated limit", "NaN NaN\n");
  return y_axis.commands("y") + levels + curves.commands();
}

/// Gives nothing when no line has a limit that it misses.
std::string error_panel(const LineChart& chart) {
  const auto size_of_error = [](const LinePoint& point) {
    return Approximation{std::abs(point.group->error.mantissa), point.group->error.exponent};
  };
  std::vector<Approximation> errors;
  std::vector<Approximation> sides;
  for (const Line& line : chart.lines) {
    for (const LinePoint& point : line.points) {
      sides.push_back(Approximation::of(label_field(point.group->labels[label_n])));
      if (size_of_error(point).mantissa > 0) errors.push_back(size_of_error(point));
    }
  }
  if (errors.empty()) return "";
  const Axis y_axis("|value − limit|", errors, Axis::Scale::logarithmic);
  const Axis x_axis("side n", sides, Axis::Scale::logarithmic);
  PlotCommand curves;
  auto side = sides.begin();
  for (std::size_t i = 0; i < chart.lines.size(); ++i) {
    std::string rows;
    for (const LinePoint& point : chart.lines[i].points)
      rows += fmt::format("{} {}\n", x_axis.place(*side++), y_axis.place(size_of_error(point)));
    curves.add(style_of_line(i, chart.lines[i]), "", rows);
  }
  return x_axis.commands("x") + y_axis.commands("y") + curves.commands();
}

}  // namespace

Figure line_figure(const PlotData& data) {
  const LineChart chart = gather_lines(data);
  const bool converges = data.picture.kind == Picture::Kind::convergence;
  const std::string errors = converges ? error_panel(chart) : "";
  const bool keyed = chart.lines.size() <= max_keyed_lines && (converges || chart.lines.size() > 1);
  std::size_t longest_name = converges ? std::string_view("estimated limit").size() : 0;
  for (const Line& line : chart.lines) longest_name = std::max(longest_name, display_width(line.name));
  const double key_width = keyed ? 75 + 7.5 * static_cast<double>(longest_name) : 30;
  const double key_height = keyed ? 18 * static_cast<double>(chart.lines.size() + 2) : 0;
  constexpr double y_labels = 110;
  Frame frame{y_labels, 45, errors.empty() ? 520.0 : 370.0, std::max(340.0, key_height)};
  const double panels_end = (frame.left + frame.width) * (errors.empty() ? 1 : 2);
  const std::string title =
      chart.title +
      (chart.lines.size() > max_keyed_lines ? fmt::format(" ({} lines)", chart.lines.size()) : "");
  Figure figure{std::max(panels_end + key_width, heading_width(title)), frame.top + frame.height + 66};
  figure.commands += heading_at(figure, (y_labels + panels_end) / 2, 20, title);
  if (keyed)
    figure.commands +=
        fmt::format("set key at screen {:f},{:f} left top Left reverse samplen 3 vertical maxcols 1\n",
                    (panels_end + 10) / figure.width, 1 - frame.top / figure.height);
  figure.commands += panel_at(figure, frame) + chart.x_axis.commands("x") + value_panel(data, chart);
  frame.left += y_labels + frame.width;
  if (!errors.empty()) figure.commands += "unset key\n" + panel_at(figure, frame) + errors;
  return figure;
}

}  // namespace safesquares
