// Each board is one plot, in units of cells, with its slices side by side.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <iterator>

#include "app/plots/figures.hpp"
#include "app/plots/puzzle_board.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

/// Cynthia Brewer's Set3: twelve light colours, on which the outlines stand out.
constexpr std::array tile_colours{0x8dd3c7, 0xffffb3, 0xbebada, 0xfb8072, 0x80b1d3, 0xfdb462,
                                  0xb3de69, 0xfccde5, 0xd9d9d9, 0xbc80bd, 0xccebc5, 0xffed6f};
constexpr std::array square_colours{0xdfcba8, 0xf8f1e1};

class PuzzleBlock {
 public:
  explicit PuzzleBlock(const PuzzleBoard& board)
      : board_(board),
        files_(board.grid.sides()[0]),
        ranks_(board.grid.sides()[1]),
        abreast_(board.slices() <= 5 ? board.slices() : std::lround(std::ceil(std::sqrt(board.slices())))),
        across_(static_cast<double>(abreast_ * (files_ + 1) - 1)),
        down_(std::ceil(static_cast<double>(board.slices()) / static_cast<double>(abreast_)) *
                  static_cast<double>(ranks_ + 1) -
              1),
        cell_(std::min(44.0, 1000 / std::max(across_, down_))) {}

  double width() const { return std::max(plot_width(), 9.0 * static_cast<double>(board_.title.size())) + 40; }
  double height() const { return plot_height() + 44; }

  std::string commands(const Figure& figure, double top) const {
    std::string text = heading_at(figure, figure.width / 2, top + 20, board_.title);
    text += panel_at(figure, {(figure.width - plot_width()) / 2, top + 34, plot_width(), plot_height()});
    const double spare_x = (plot_width() / cell_ - across_) / 2;
    const double spare_y = (plot_height() / cell_ - down_) / 2;
    text += fmt::format("set xrange [{:f}:{:f}]\nset yrange [{:f}:{:f}]\n", -0.5 - spare_x,
                        across_ - 0.5 + spare_x, down_ - 0.5 + spare_y, -0.5 - spare_y);
    std::vector<Layer> layers{
        {"using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid noborder linecolor rgb variable",
         squares()}};
    layers.push_back({line_style("#333333", cell_ / 22), outlines()});
    if (board_.is_tour) add_tour(layers);
    layers.push_back({"with labels font ',11' textcolor '#555555'", edge_labels()});
    std::erase_if(layers, [](const Layer& layer) { return layer.data.empty(); });
    std::string data;
    for (const Layer& layer : layers) {
      text += fmt::format("{} '-' {}", data.empty() ? "plot" : ",", layer.style);
      data += layer.data + "e\n";
    }
    return text + "\n" + data + std::string(close_panel);
  }

 private:
  struct Layer {
    std::string style;
    std::string data;
  };
  /// The centre of a cell; y runs down.
  struct Spot {
    double x;
    double y;
  };

  /// In pixels, with room for the names of files, ranks and slices.
  double plot_width() const { return across_ * cell_ + 48; }
  double plot_height() const { return down_ * cell_ + 48; }

  static std::string line_style(std::string_view colour, double thickness) {
    return fmt::format("with lines linecolor '{}' linewidth {:f}", colour, std::max(thickness, 0.2));
  }

  Spot spot_of(std::int64_t cell) const {
    const std::int64_t slice = cell % board_.slices();
    const std::int64_t x = slice % abreast_ * (files_ + 1) + cell / board_.grid.strides()[0];
    const std::int64_t y = slice / abreast_ * (ranks_ + 1) + ranks_ - 1 - cell / board_.slices() % ranks_;
    return {static_cast<double>(x), static_cast<double>(y)};
  }

  std::string squares() const {
    const std::vector<int> colours = board_.colours(tile_colours.size());
    std::string data;
    for (std::size_t part = 0; part < board_.parts.size(); ++part) {
      for (const std::int64_t cell : board_.parts[part]) {
        std::size_t parity = 0;
        for (const std::int64_t x : board_.grid.point_at(cell)) parity += static_cast<std::size_t>(x);
        const Spot spot = spot_of(cell);
        fmt::format_to(std::back_inserter(data), "{} {} {}\n", spot.x, spot.y,
                       board_.is_tour ? square_colours.at(parity % 2) : tile_colours.at(colours[part]));
      }
    }
    return data;
  }

  /// Of the board and its holes, and of each tile.
  std::string outlines() const {
    std::string data;
    for (std::int64_t slice = 0; slice < board_.slices(); ++slice) {
      const auto part_at = [&](std::int64_t x, std::int64_t y) {
        if (x < 0 || y < 0 || x == files_ || y == ranks_) return PuzzleBoard::hole;
        const int part = board_.part_of[board_.cell_at(x, y, slice)];
        return board_.is_tour ? std::min(part, 0) : part;
      };
      const Spot origin = spot_of(slice);
      for (std::int64_t x = 0; x <= files_; ++x) {
        for (std::int64_t y = 0; y <= ranks_; ++y) {
          const Spot corner{origin.x + static_cast<double>(x) - 0.5, origin.y - static_cast<double>(y) + 0.5};
          if (part_at(x, y) != part_at(x - 1, y)) add_line(data, corner, {corner.x, corner.y - 1});
          if (part_at(x, y) != part_at(x, y - 1)) add_line(data, corner, {corner.x + 1, corner.y});
        }
      }
    }
    return data;
  }

  static void add_line(std::string& data, Spot from, Spot to) {
    fmt::format_to(std::back_inserter(data), "{} {}\n{} {}\n\n", from.x, from.y, to.x, to.y);
  }

  /// Moves between slices would hide the rest, so only the numbers show them.
  void add_tour(std::vector<Layer>& layers) const {
    const std::size_t stops = board_.parts.size();
    std::string path;
    std::string numbers;
    for (std::size_t stop = 0; stop < stops; ++stop) {
      const std::int64_t from = board_.parts[stop].front();
      const std::int64_t to = board_.parts[(stop + 1) % stops].front();
      if ((board_.is_closed || stop + 1 < stops) && from % board_.slices() == to % board_.slices())
        add_line(path, spot_of(from), spot_of(to));
      fmt::format_to(std::back_inserter(numbers), "{} {} {} {}\n", spot_of(from).x, spot_of(from).y, stop + 1,
                     stop == 0 ? 0xfdb462 : 0xffffff);
    }
    layers.push_back({line_style("#0072b2", cell_ / 25), path});
    if (cell_ < 30) return;
    layers.push_back(
        {fmt::format("using 1:2:({}):4 with circles fillstyle solid noborder linecolor rgb variable",
                     stops < 100 ? 0.26 : 0.34),
         numbers});
    layers.push_back({fmt::format("using 1:2:3 with labels font ',{:.0f}'", cell_ / 3.6), numbers});
  }

  std::string edge_labels() const {
    std::string data;
    const double gap = 0.5 + 11 / cell_;
    for (std::int64_t slice = 0; board_.slices() > 1 && slice < board_.slices(); ++slice) {
      const Spot origin = spot_of(slice);
      data += fmt::format("{} {} {}\n", origin.x + static_cast<double>(files_ - 1) / 2,
                          origin.y - static_cast<double>(ranks_ - 1) - gap, board_.slice_name(slice));
    }
    if (board_.slices() > 1 || std::max(files_, ranks_) > 26) return data;
    for (int x = 0; x < files_; ++x)
      data += fmt::format("{} {} {}\n", x, down_ - 1 + gap, static_cast<char>('a' + x));
    for (int y = 0; y < ranks_; ++y) data += fmt::format("{} {} {}\n", -gap, ranks_ - 1 - y, y + 1);
    return data;
  }

  const PuzzleBoard& board_;
  std::int64_t files_;
  std::int64_t ranks_;
  /// Slices in a row.
  std::int64_t abreast_;
  /// In cells, with one between slices.
  double across_;
  double down_;
  /// In pixels.
  double cell_;
};

}  // namespace

Figure puzzle_figure(std::span<const PuzzleBoard> boards) {
  if (boards.empty()) throw InputError("there is no witness to draw; leave --plot out");
  Figure figure;
  for (const PuzzleBoard& board : boards) {
    figure.width = std::max(figure.width, PuzzleBlock(board).width());
    figure.height += PuzzleBlock(board).height();
  }
  open_page(figure);
  figure.commands += "unset grid\nunset border\nunset tics\nunset colorbox\n";
  double top = 0;
  for (const PuzzleBoard& board : boards) {
    const PuzzleBlock block(board);
    figure.commands += block.commands(figure, top);
    top += block.height();
  }
  figure.commands += close_page;
  return figure;
}

}  // namespace safesquares
