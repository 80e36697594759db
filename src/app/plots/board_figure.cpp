// Draws diagrams and heat maps with gnuplot: a block for each board, with a panel for each slice.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <optional>

#include "app/output/diagram.hpp"
#include "app/plots/figures.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

/// Viridis, by van der Walt and Smith, is even in lightness, so it reads in grey and with colour blindness.
constexpr std::string_view heat_palette =
    "set palette defined (0 '#440154', 1 '#472d7b', 2 '#3b528b', 3 '#2c728e', 4 '#21918c', 5 '#28ae80', "
    "6 '#5ec962', 7 '#addc30', 8 '#fde725')\n";
/// A board with more cells is drawn as the pixels of an image, unless it is a puzzle's.
constexpr std::int64_t max_rectangles = 10'000;
/// A tour is numbered if it has no more cells than a square of this side, and no longer files or ranks.
constexpr std::int64_t max_numbered_side = 33;

// Lengths on the page are in pixels.
constexpr double board_margin = 68;
constexpr double colour_bar_room = 120;
constexpr double panel_gap = 14;

std::string coordinate_name(std::size_t axis) {
  constexpr std::array<std::string_view, 10> subscripts{"₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉"};
  std::string name = "x";
  for (const char digit : std::to_string(axis + 1))
    name += subscripts.at(static_cast<std::size_t>(digit - '0'));
  return name;
}

/// Spells lines as the data of a `plot` command.
std::string segments_data(const std::vector<Overlay::Segment>& segments) {
  std::string data;
  for (const auto& [x1, y1, x2, y2] : segments)
    fmt::format_to(std::back_inserter(data), "{} {}\n{} {}\n\n", x1, y1, x2, y2);
  return data;
}

/// The panels of one board.
class BoardBlock {
 public:
  BoardBlock(const PlotData& data, const PlotGroup& group)
      : group_(group),
        board_(*group.diagram),
        sides_(board_.grid.sides()),
        slices_(board_.slices()),
        columns_(board_.slices_in_a_row()),
        rows_((slices_ + columns_ - 1) / columns_),
        sketch_(board_, is_numbered()),
        headings_(group.remarks) {
    const double longer = slices_ == 1 ? 400 : std::clamp(760 / static_cast<double>(columns_), 120.0, 250.0);
    double cell = std::min(longer / static_cast<double>(std::max(sides_[0], sides_[1])), 50.0);
    // A puzzle's lines and numbers need more room than colours do.
    if (board_.is_puzzle())
      cell = std::clamp(1000 / static_cast<double>(std::max(columns_ * sides_[0], rows_ * sides_[1])),
                        is_numbered() ? 30.0 : 0.0, 44.0);
    panel_width_ = std::max(cell * static_cast<double>(sides_[0]), slices_ == 1 ? 40.0 : 60.0);
    panel_height_ = std::max(cell * static_cast<double>(sides_[1]), 40.0);
    if (board_.kind == Diagram::Kind::heat_map) {
      colours_.emplace(group.y_name, group.ys, Axis::Scale::linear);
      values_.resize(static_cast<std::size_t>(board_.grid.size()));
      std::size_t row = 0;
      for (const std::int64_t present : board_.grid.cells()) values_[present] = group.ys.at(row++);
    }
    headings_.insert(headings_.begin(), title(data.typed));
  }

  double width() const {
    double widest = panels_end() + (colours_ ? colour_bar_room : 20);
    for (const std::string& line : headings_) widest = std::max(widest, heading_width(line));
    return widest;
  }
  double height() const { return headings_height() + static_cast<double>(rows_) * row_height() + 42; }

  std::string commands(const Figure& figure, double top) const {
    std::string text;
    for (std::size_t line = 0; line < headings_.size(); ++line)
      text += heading_at(figure, width() / 2, top + 20 + 22 * static_cast<double>(line), headings_[line]);
    text += palette();
    text += fmt::format("set xrange [0.5:{}.5]\nset yrange [0.5:{}.5]\n", sides_[0], sides_[1]);
    const double first_top = top + headings_height() + caption_height();
    if (colours_) {
      const double bar =
          std::min(static_cast<double>(rows_) * row_height() - caption_height() - panel_gap, 400.0);
      text +=
          fmt::format("set colorbox vertical user origin screen {:f},{:f} size screen {:f},{:f} noborder\n",
                      (panels_end() + 4) / figure.width, 1 - (first_top + bar) / figure.height,
                      14 / figure.width, bar / figure.height);
    } else {
      text += "unset colorbox\n";
    }
    for (std::int64_t slice = 0; slice < slices_; ++slice) {
      const std::int64_t row = slice / columns_;
      text += panel_at(figure,
                       {board_margin + static_cast<double>(slice % columns_) * (panel_width_ + panel_gap),
                        first_top + static_cast<double>(row) * row_height(), panel_width_, panel_height_});
      text += edge("x", 0, slice + columns_ >= slices_, panel_width_) +
              edge("y", 1, slice % columns_ == 0, panel_height_);
      text +=
          fmt::format("set label {} at graph 0.5,1 center offset 0,0.7\n", gnuplot_string(caption(slice)));
      text += panel(slice) + "unset colorbox\n";
    }
    return text;
  }

 private:
  bool is_numbered() const {
    return board_.is_tour() && std::max(sides_[0], sides_[1]) <= max_numbered_side &&
           board_.grid.size() <= max_numbered_side * max_numbered_side;
  }
  double headings_height() const { return 18 + 22 * static_cast<double>(headings_.size()); }
  double caption_height() const { return slices_ == 1 ? 0 : 18; }
  double row_height() const { return caption_height() + panel_height_ + panel_gap; }
  double panels_end() const {
    return board_margin + static_cast<double>(columns_) * (panel_width_ + panel_gap);
  }

  std::string palette() const {
    if (colours_) return std::string(heat_palette) + colours_->commands("cb") + "set cblabel offset 1,0\n";
    std::vector<std::string> entries;
    entries.reserve(sketch_.palette.size());
    for (const std::string_view colour : sketch_.palette)
      entries.push_back(fmt::format("{} '{}'", entries.size(), colour));
    return fmt::format("set palette defined ({})\nset cbrange [0:{}]\n", fmt::join(entries, ", "),
                       entries.size() - 1);
  }

  std::string title(const TypedOptions& typed) const {
    if (board_.is_puzzle()) {
      const char* const tour =
          board_.kind == Diagram::Kind::closed_tour ? ": a closed tour" : ": an open tour";
      return fmt::format("{}, n = {}{}{}{}", group_.labels[label_piece], group_.labels[label_n],
                         typed.setting.empty() ? "" : ", ", fmt::join(typed.setting, ", "),
                         board_.is_tour() ? tour : "");
    }
    std::vector<Labels> labels{group_.labels};
    std::string text = take_title(labels, typed);
    if (colours_) return text;
    if (group_.from.empty()) return text + ": the attacked cells are orange";
    return fmt::format("{}: the cells attacked from ({})", text, fmt::join(split(group_.from, ' '), ", "));
  }

  /// Axes with one cell are left out, since they tell no slices apart.
  std::string caption(std::int64_t slice) const {
    std::vector<std::string> names;
    std::vector<std::int64_t> values;
    for (std::size_t axis = sides_.size(); axis-- > 2; slice /= sides_[axis]) {
      if (sides_[axis] == 1) continue;
      names.insert(names.begin(), coordinate_name(axis));
      values.insert(values.begin(), slice % sides_[axis] + 1);
    }
    if (names.size() > 2) return fmt::format("{}… = {}", names.front(), fmt::join(values, ","));
    return names.empty() ? "" : fmt::format("{} = {}", fmt::join(names, ", "), fmt::join(values, ", "));
  }

  /// Only the outer panels carry numbers and a name.
  std::string edge(std::string_view letter, std::size_t axis, bool outer, double length) const {
    if (!outer) return fmt::format("unset {0}tics\nunset {0}label\n", letter);
    const std::string_view offset = axis == 0 ? "0,0.3" : "0.4,0";
    if (board_.is_puzzle() && slices_ == 1 && std::max(sides_[0], sides_[1]) <= 26) {
      // Puzzles name their cells as chess players do.
      std::vector<std::string> ticks;
      for (int at = 1; at <= sides_[axis]; ++at)
        ticks.push_back(axis == 0 ? fmt::format("'{:c}' {}", 'a' + at - 1, at) : std::to_string(at));
      return fmt::format("set {0}tics ({1}) scale 0 nomirror offset {2}\nunset {0}label\n", letter,
                         fmt::join(ticks, ", "), offset);
    }
    const double digits = static_cast<double>(std::to_string(sides_[axis]).size());
    const auto room = static_cast<std::int64_t>(std::max(1.0, length / (6 + 10 * digits)));
    std::int64_t step = 1;
    for (int i = 0; sides_[axis] / step > room; ++i) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return fmt::format("set {0}tics {1} scale 0 nomirror offset {3}\nset {0}label {2} offset {3} {4}\n",
                       letter, step, gnuplot_string(coordinate_name(axis)), offset,
                       axis == 0 ? "" : "norotate");
  }

  std::string panel(std::int64_t slice) const {
    const bool as_image =
        !board_.is_puzzle() && board_.grid.size() > max_rectangles && std::min(sides_[0], sides_[1]) > 1;
    const double size = std::min(panel_width_ / static_cast<double>(sides_[0]),
                                 panel_height_ / static_cast<double>(sides_[1]));
    std::string labels;
    std::string rows;
    for (std::int64_t y = 1; y <= sides_[1]; ++y) {
      for (std::int64_t x = 1; x <= sides_[0]; ++x) {
        const std::int64_t cell = board_.cell_at(x, y, slice);
        // An image needs every pixel, and leaves NaN blank.
        if (sketch_.shades[cell] == Diagram::removed && !as_image) continue;
        fmt::format_to(std::back_inserter(rows), "{} {} {}\n", x, y, shade_of(cell, as_image));
        if (colours_) labels += count_label(x, y, values_[cell], size);
      }
    }
    const bool white_borders = size >= 12 && !board_.is_puzzle();
    PlotCommand plot;
    plot.add(as_image ? "using 1:2:3 with image"
                      : fmt::format("using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid border{} "
                                    "fillcolor palette",
                                    white_borders ? " linecolor '#ffffff' linewidth 0.5" : ""),
             "", rows.empty() ? "0 0 NaN\n" : rows);
    const Overlay& overlay = sketch_.overlays[slice];
    for (const auto& [lines, colour] :
         {std::pair(&overlay.outlines, Sketch::outline_colour), {&overlay.moves, Sketch::move_colour}}) {
      if (lines->empty()) continue;
      plot.add(fmt::format("with lines linecolor '{}' linewidth {:f}", colour, std::max(size / 23, 0.2)), "",
               segments_data(*lines));
    }
    for (const Overlay::Badge& badge : overlay.badges) labels += badge_labels(badge, size);
    return labels + plot.commands();
  }

  double shade_of(std::int64_t cell, bool as_image) const {
    const int shade = sketch_.shades[cell];
    if (shade == Diagram::removed) return std::numeric_limits<double>::quiet_NaN();
    if (colours_) return colours_->place(values_[cell]);
    // Light and dark pixels in turn would only shimmer.
    return as_image && shade != Sketch::unsafe_shade ? 0 : shade;
  }

  std::string badge_labels(const Overlay::Badge& badge, double size) const {
    std::string text;
    if (!badge.disc_colour.empty())
      text = fmt::format("set label '' at {},{} front point pointtype 7 pointsize {:f} linecolor '{}'\n",
                         badge.x, badge.y, std::max(0.5, size / 15), badge.disc_colour);
    if (badge.text.empty()) return text;
    return text + fmt::format("set label '{}' at {},{} front center font ',{:.0f}' textcolor '#000000'\n",
                              badge.text, badge.x, badge.y,
                              std::max(4.0, size / (board_.is_tour() ? 3.6 : 2)));
  }

  /// A heat map of attackers shows their number where it fits in its cell.
  std::string count_label(std::int64_t x, std::int64_t y, const Approximation& value, double size) const {
    if (group_.y_name != "attackers" || !value.known() ||
        size < 8 + 6.5 * std::ceil(std::log10(colours_->max() + 1)))
      return "";
    const bool dark = 2 * value.value() < colours_->min() + colours_->max();
    return fmt::format("set label '{}' at {},{} front center font ',10' textcolor '{}'\n", value.value(), x,
                       y, dark ? "#ffffff" : "#000000");
  }

  const PlotGroup& group_;
  const Diagram& board_;
  const Point& sides_;
  std::int64_t slices_;
  /// The panels stand in so many columns and rows.
  std::int64_t columns_;
  std::int64_t rows_;
  Sketch sketch_;
  std::vector<std::string> headings_;
  double panel_width_ = 0;
  double panel_height_ = 0;
  /// Only a heat map has a scale of colours, and a value for each cell.
  std::optional<Axis> colours_;
  std::vector<Approximation> values_;
};

}  // namespace

Figure board_figure(const PlotData& data) {
  Figure figure;
  std::vector<BoardBlock> blocks;
  for (const PlotGroup& group : data.groups) {
    const BoardBlock& block = blocks.emplace_back(data, group);
    figure.width = std::max(figure.width, block.width());
    figure.height += block.height();
  }
  figure.commands += "unset grid\nunset border\nset format xy '%.0f'\n";
  double top = 0;
  for (const BoardBlock& block : blocks) {
    figure.commands += block.commands(figure, top);
    top += block.height();
  }
  return figure;
}

}  // namespace safesquares
