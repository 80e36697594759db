// As in a chess diagram, the first coordinate runs across a panel and the second upward. The others name its
// slice. Outside heat maps, a cell's value is its place in `cell_signs`.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>

#include "app/plots/axis.hpp"
#include "app/plots/drawing.hpp"
#include "app/plots/figures.hpp"
#include "base/text.hpp"

namespace safesquares {
namespace {

/// Viridis, by van der Walt and Smith: even in lightness, so it reads in grey and with colour blindness.
constexpr std::string_view heat_palette =
    "set palette defined (0 '#440154', 1 '#472d7b', 2 '#3b528b', 3 '#2c728e', 4 '#21918c', 5 '#28ae80', "
    "6 '#5ec962', 7 '#addc30', 8 '#fde725')\n";
/// Light and dark cells that the piece misses, then those that it attacks.
constexpr std::string_view mark_palette =
    "set palette defined (0 '#f7f7f7', 1 '#e2e2e2', 2 '#e69f00')\nset cbrange [0:2]\n";
/// Beyond this, cells are the pixels of an image rather than rectangles.
constexpr std::size_t most_outlined_cells = 10'000;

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

/// For a block a little wider than high, whose rows hold whole runs of the last coordinate if those are
/// short.
std::size_t panels_in_a_row(std::size_t slices, std::size_t run) {
  if (slices <= 7 && run == 1) return slices;
  if (run > 10) run = 1;
  const double runs = std::round(std::sqrt(1.4 * static_cast<double>(slices)) / static_cast<double>(run));
  return run * static_cast<std::size_t>(std::max(runs, 1.0));
}

/// The panels of one question.
class BoardBlock {
 public:
  BoardBlock(const PlotData& data, const PlotGroup& group)
      : data_(data), group_(group), headings_(group.remarks) {
    for (const std::string_view side : split(group.labels[label_n], 'x'))
      sides_.push_back(std::stoul(std::string(side)));
    if (sides_.size() == 1) sides_.assign(std::stoul(group.labels[label_k]), std::size_t{sides_.front()});
    for (std::size_t axis = 2; axis < sides_.size(); ++axis) slices_ *= sides_[axis];
    columns_ = panels_in_a_row(slices_, sides_.size() > 3 ? sides_.back() : 1);
    rows_ = (slices_ + columns_ - 1) / columns_;
    const double longer = slices_ == 1 ? 400 : std::clamp(760 / static_cast<double>(columns_), 120.0, 250.0);
    const double cell = std::min(longer / static_cast<double>(std::max(sides_[0], sides_[1])), 50.0);
    panel_width_ = std::max(cell * static_cast<double>(sides_[0]), slices_ == 1 ? 40.0 : 60.0);
    panel_height_ = std::max(cell * static_cast<double>(sides_[1]), 40.0);
    if (data.picture.kind == Picture::Kind::heat_map)
      colours_.emplace(group.y_name, group.ys, Axis::Scale::linear);
    headings_.insert(headings_.begin(), title());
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
    text += colours_ ? std::string(heat_palette) + colours_->commands("cb") + "set cblabel offset 1,0\n"
                     : std::string(mark_palette);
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
    for (std::size_t slice = 0; slice < slices_; ++slice) {
      const std::size_t row = slice / columns_;
      text += panel_at(figure,
                       {board_margin + static_cast<double>(slice % columns_) * (panel_width_ + panel_gap),
                        first_top + static_cast<double>(row) * row_height(), panel_width_, panel_height_});
      text += edge("x", 0, slice + columns_ >= slices_, panel_width_) +
              edge("y", 1, slice % columns_ == 0, panel_height_);
      text +=
          fmt::format("set label {} at graph 0.5,1 center offset 0,0.7\n", gnuplot_string(caption(slice)));
      text += cells(slice).append(close_panel) + "unset colorbox\n";
    }
    return text;
  }

 private:
  double headings_height() const { return 18 + 22 * static_cast<double>(headings_.size()); }
  double caption_height() const { return slices_ == 1 ? 0 : 18; }
  double row_height() const { return caption_height() + panel_height_ + panel_gap; }
  double panels_end() const {
    return board_margin + static_cast<double>(columns_) * (panel_width_ + panel_gap);
  }

  std::string title() const {
    std::vector<Labels> labels{group_.labels};
    std::string text = take_title(labels, data_.typed);
    if (colours_) return text;
    if (group_.from.empty()) return text + ": the attacked cells are orange";
    return fmt::format("{}: the cells attacked from ({})", text, fmt::join(split(group_.from, ' '), ", "));
  }

  /// Axes with one cell are left out, since they tell no slices apart.
  std::string caption(std::size_t slice) const {
    std::vector<std::string> names;
    std::vector<std::size_t> values;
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
    const double digits = static_cast<double>(std::to_string(sides_[axis]).size());
    const auto room = static_cast<std::size_t>(std::max(1.0, length / (6 + 10 * digits)));
    std::size_t step = 1;
    for (std::size_t i = 0; sides_[axis] / step > room; ++i) step = i % 3 == 1 ? step / 2 * 5 : step * 2;
    return fmt::format("set {0}tics {1} scale 0 nomirror offset {3}\nset {0}label {2} offset {3} {4}\n",
                       letter, step, gnuplot_string(coordinate_name(axis)), axis == 0 ? "0,0.3" : "0.4,0",
                       axis == 0 ? "" : "norotate");
  }

  std::string cells(std::size_t slice) const {
    const bool outlined =
        sides_[0] * sides_[1] * slices_ <= most_outlined_cells || std::min(sides_[0], sides_[1]) == 1;
    const double cell = std::min(panel_width_ / static_cast<double>(sides_[0]),
                                 panel_height_ / static_cast<double>(sides_[1]));
    std::size_t parity = 1;
    for (std::size_t axis = sides_.size(), rest = slice; axis-- > 2; rest /= sides_[axis])
      parity += rest % sides_[axis];
    std::string labels;
    std::string rows;
    for (std::size_t y = 1; y <= sides_[1]; ++y) {
      for (std::size_t x = 1; x <= sides_[0]; ++x) {
        const Approximation& value = group_.ys.at(((x - 1) * sides_[1] + y - 1) * slices_ + slice);
        const bool attacked =
            value.mantissa == 1 || (value.mantissa > 1 && std::fmod(value.mantissa, 2) == 0);
        double shade = attacked ? 2 : static_cast<double>(outlined ? (x + y + parity) % 2 : 0);
        if (colours_) shade = colours_->place(value);
        rows += fmt::format("{} {} {}\n", x, y, shade);
        labels += annotation(x, y, value, cell);
      }
    }
    if (!outlined) return labels + "plot '-' using 1:2:3 with image\n" + rows + "e\n";
    return fmt::format(
        "{}plot '-' using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid {} fillcolor palette\n{}e\n",
        labels, cell >= 12 ? "border linecolor '#ffffff' linewidth 0.5" : "border", rows);
  }

  /// The piece itself, or a count that fits its cell.
  std::string annotation(std::size_t x, std::size_t y, const Approximation& value, double cell) const {
    if (!colours_) {
      if (value.mantissa < 2) return "";
      if (value.mantissa >= 4) {
        return fmt::format("set label '{}' at {},{} front center font ',{:.0f}' textcolor '#000000'\n",
                           cell_signs[static_cast<std::size_t>(value.mantissa / 2) * 2], x, y,
                           std::max(4.0, cell / 2));
      }
      return fmt::format("set label '' at {},{} front point pointtype 7 pointsize {:f} linecolor '#000000'\n",
                         x, y, std::max(0.5, cell / 15));
    }
    if (group_.y_name != "attackers" || cell < 8 + 6.5 * std::ceil(std::log10(colours_->most() + 1)))
      return "";
    const bool dark = 2 * value.value() < colours_->least() + colours_->most();
    return fmt::format("set label '{}' at {},{} front center font ',10' textcolor '{}'\n", value.value(), x,
                       y, dark ? "#ffffff" : "#000000");
  }

  const PlotData& data_;
  const PlotGroup& group_;
  std::vector<std::string> headings_;
  std::vector<std::size_t> sides_;
  std::size_t slices_ = 1;
  std::size_t columns_ = 1;
  std::size_t rows_ = 1;
  double panel_width_ = 0;
  double panel_height_ = 0;
  /// Empty for the attacked cells.
  std::optional<Axis> colours_;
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
  open_page(figure);
  figure.commands += "unset grid\nunset border\nset format xy '%.0f'\n";
  double top = 0;
  for (const BoardBlock& block : blocks) {
    figure.commands += block.commands(figure, top);
    top += block.height();
  }
  figure.commands += close_page;
  return figure;
}

}  // namespace safesquares
