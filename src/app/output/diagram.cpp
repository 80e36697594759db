// Lays a board out, and draws it as text and as SVG. plots/board_figure.cpp draws it with gnuplot.
#include "app/output/diagram.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <set>

#include "base/text.hpp"
#include "board/board.hpp"

namespace safesquares {
namespace {

constexpr std::array<std::string_view, 3> placement_colours{"#f7f7f7", "#e2e2e2", "#e69f00"};
constexpr std::array<std::string_view, 2> tour_colours{"#f8f1e1", "#dfcba8"};
/// Cynthia Brewer's Set3 has twelve light colours, on which the outlines stand out.
constexpr std::array<std::string_view, 12> tile_colours{"#8dd3c7", "#ffffb3", "#bebada", "#fb8072",
                                                        "#80b1d3", "#fdb462", "#b3de69", "#fccde5",
                                                        "#d9d9d9", "#bc80bd", "#ccebc5", "#ffed6f"};

/// Gives each kind a capital: its initial, or N for a knight as in chess, or else the first that is free.
std::string army_letters(const Diagram& diagram) {
  // A small o is a safe cell.
  std::string unused = "ABCDEFGHIJKLMNPQRSTUVWXYZ";
  std::string letters;
  for (const std::string& name : diagram.names) {
    const auto is_prefix = [&](std::string_view prefix) { return name.starts_with(prefix); };
    const std::size_t start = std::ranges::any_of(std::array{"line-", "hyper-", "flat-", "semi-"}, is_prefix)
                                  ? name.find('-') + 1
                                  : 0;
    const std::size_t initial = lower_case(unused).find(name == "knight" ? 'n' : name[start]);
    letters += unused.at(initial == std::string::npos ? 0 : initial);
    std::erase(unused, letters.back());
  }
  return letters;
}

/// Brings a coordinate, counted from 0, back on to the board if its axis wraps.
std::int64_t wound(const Grid& grid, std::size_t axis, std::int64_t coordinate) {
  const std::int64_t side = grid.sides()[axis];
  return grid.wraps(axis) ? (coordinate % side + side) % side : coordinate;
}

/// Gives each tile one of so many colours, such that tiles that touch differ while the colours last.
std::vector<int> colour_tiles(const Diagram& tiling, const std::vector<int>& labels, int count) {
  const Grid& grid = tiling.grid;
  std::vector<int> chosen;
  chosen.reserve(tiling.parts.size());
  for (const std::vector<std::int64_t>& tile : tiling.parts) {
    std::set<int> taken;
    for (const std::int64_t cell : tile) {
      const Point point = grid.point_at(cell);
      for (std::size_t axis = 0; axis < point.size(); ++axis) {
        for (const int step : {-1, 1}) {
          const std::int64_t at = wound(grid, axis, point[axis] + step);
          if (at < 0 || at == grid.sides()[axis]) continue;
          const int beside = labels[cell + (at - point[axis]) * grid.strides()[axis]];
          if (beside >= 0 && beside < std::ssize(chosen)) taken.insert(chosen[beside]);
        }
      }
    }
    auto colour = static_cast<int>(std::ssize(chosen) % count);
    for (int tried = 0; tried < count && taken.contains(colour); ++tried) colour = (colour + 1) % count;
    chosen.push_back(colour);
  }
  return chosen;
}

/// Names a slice as "(*,*,2)".
std::string slice_name(const Diagram& diagram, std::int64_t slice) {
  std::string name = "(*,*";
  const Point corner = diagram.grid.point_at(slice);
  for (std::size_t axis = 2; axis < corner.size(); ++axis) name += fmt::format(",{}", corner[axis] + 1);
  return name + ')';
}

std::vector<Overlay::Segment> outlines_of(const Diagram& diagram, const std::vector<int>& labels,
                                          std::int64_t slice) {
  const auto region = [&](std::int64_t x, std::int64_t y) {
    // Beside a removed cell on the edge there is nothing to outline, whatever lies across that edge.
    const std::int64_t nearest = diagram.cell_at(std::clamp<std::int64_t>(x, 1, diagram.files()),
                                                 std::clamp<std::int64_t>(y, 1, diagram.ranks()), slice);
    if (labels[nearest] == Diagram::removed) return Diagram::removed;
    x = wound(diagram.grid, 0, x - 1) + 1;
    y = wound(diagram.grid, 1, y - 1) + 1;
    if (x < 1 || y < 1 || x > diagram.files() || y > diagram.ranks()) return Diagram::removed;
    const int label = labels[diagram.cell_at(x, y, slice)];
    return diagram.kind == Diagram::Kind::tiling || label == Diagram::removed ? label : 0;
  };
  std::vector<Overlay::Segment> outlines;
  for (std::int64_t x = 1; x <= diagram.files() + 1; ++x) {
    for (std::int64_t y = 1; y <= diagram.ranks() + 1; ++y) {
      const double left = static_cast<double>(x) - 0.5;
      const double bottom = static_cast<double>(y) - 0.5;
      if (y <= diagram.ranks() && region(x, y) != region(x - 1, y))
        outlines.push_back({left, bottom, left, bottom + 1});
      if (x <= diagram.files() && region(x, y) != region(x, y - 1))
        outlines.push_back({left, bottom, left + 1, bottom});
    }
  }
  return outlines;
}

Overlay::Badge badge_on(const Diagram& diagram, std::int64_t cell, std::string_view disc_colour = {},
                        std::string text = {}) {
  return {cell / diagram.grid.strides()[0] + 1, cell / diagram.slices() % diagram.ranks() + 1, disc_colour,
          std::move(text)};
}

void overlay_pieces(const Diagram& placement, std::vector<Overlay>& overlays) {
  const std::string letters = army_letters(placement);
  for (std::size_t kind = 0; kind < placement.parts.size(); ++kind) {
    for (const std::int64_t cell : placement.parts[kind]) {
      overlays[cell % placement.slices()].badges.push_back(
          letters.empty() ? badge_on(placement, cell, "#000000")
                          : badge_on(placement, cell, {}, letters.substr(kind, 1)));
    }
  }
}

/// Goes from a cell by a step, as far as the board reaches.
Overlay::Segment segment_from(const Diagram& diagram, const Overlay::Badge& cell, std::int64_t across,
                              std::int64_t upward) {
  const auto share = [](std::int64_t at, std::int64_t step, std::int64_t side) {
    const double room = static_cast<double>(step > 0 ? side - at : at - 1) + 0.5;
    return step == 0 ? 1 : std::min(1.0, room / static_cast<double>(std::abs(step)));
  };
  const double part =
      std::min(share(cell.x, across, diagram.files()), share(cell.y, upward, diagram.ranks()));
  const auto x = static_cast<double>(cell.x);
  const auto y = static_cast<double>(cell.y);
  return {x, y, x + part * static_cast<double>(across), y + part * static_cast<double>(upward)};
}

/// A straight line between the two cells is drawn only if it is a move of the piece.
void add_move(const Diagram& tour, const Overlay::Badge& from, const Overlay::Badge& to,
              std::vector<Overlay::Segment>& moves) {
  const Point straight{to.x - from.x, to.y - from.y};
  if (features_of(tour.grid.board().wraps()).has(Feature::box) ||
      std::ranges::count(tour.steps, straight) > 0)
    return moves.push_back(segment_from(tour, from, straight[0], straight[1]));
  const auto step = std::ranges::find_if(tour.steps, [&](const Point& each) {
    return wound(tour.grid, 0, from.x - 1 + each[0]) == to.x - 1 &&
           wound(tour.grid, 1, from.y - 1 + each[1]) == to.y - 1;
  });
  if (step == tour.steps.end()) return;
  moves.push_back(segment_from(tour, from, step->at(0), step->at(1)));
  moves.push_back(segment_from(tour, to, -step->at(0), -step->at(1)));
}

void overlay_tour(const Diagram& tour, bool numbered, std::vector<Overlay>& overlays) {
  const std::vector<std::int64_t>& stops = tour.parts.at(0);
  for (std::size_t stop = 0; stop < stops.size(); ++stop) {
    const std::int64_t next = stops[(stop + 1) % stops.size()];
    const auto from =
        badge_on(tour, stops[stop], stop == 0 ? "#fdb462" : "#ffffff", std::to_string(stop + 1));
    const auto to = badge_on(tour, next);
    Overlay& overlay = overlays[stops[stop] % tour.slices()];
    if (numbered) overlay.badges.push_back(from);
    if (stop + 1 == stops.size() && tour.kind == Diagram::Kind::open_tour) break;
    if (stops[stop] % tour.slices() != next % tour.slices()) continue;
    add_move(tour, from, to, overlay.moves);
  }
}

/// Gives each cell its text. All have the same width.
std::vector<std::string> cell_signs(const Diagram& diagram) {
  constexpr std::string_view tile_letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  const std::vector<int> labels = diagram.labels();
  const std::string letters = army_letters(diagram);
  std::vector<int> colours;
  if (diagram.kind == Diagram::Kind::tiling) colours = colour_tiles(diagram, labels, tile_letters.size());
  const auto sign = [&](int label, std::size_t cell) -> std::string {
    if (label == Diagram::removed) return diagram.is_puzzle() ? "." : "-";
    if (diagram.is_tour()) return std::to_string(label + 1);
    if (diagram.is_puzzle()) return {tile_letters[colours[label]]};
    const bool safe = diagram.safe.at(cell);
    if (label == Diagram::vacant) return safe ? "o" : ".";
    if (letters.empty()) return safe ? "@" : "#";
    return safe ? lower_case(letters.substr(label, 1)) : letters.substr(label, 1);
  };
  const std::size_t width = diagram.is_tour() ? std::to_string(diagram.parts.at(0).size()).size() : 1;
  std::vector<std::string> signs(labels.size());
  for (std::size_t cell = 0; cell < labels.size(); ++cell)
    signs[cell] = fmt::format("{:>{}}", sign(labels[cell], cell), width);
  return signs;
}

std::string signs_legend(const Diagram& placement) {
  const auto is_safe = [&](std::int64_t cell) { return placement.safe.at(cell); };
  const bool is_army = !placement.names.empty();
  std::string legend = '(' + (is_army ? placement.legend() : "# piece") + ", . attacked, o safe";
  if (std::ranges::any_of(placement.parts,
                          [&](const auto& part) { return std::ranges::any_of(part, is_safe); }))
    legend += is_army ? ", lower case on a safe cell" : ", @ piece on a safe cell";
  return legend + (placement.grid.board().holes().empty() ? ")\n" : ", - removed)\n");
}

/// Spells the cells of one slice. In SVG y runs down, so the centre of (x, y) is at (left + x, bottom - y).
std::string squares_svg(const Diagram& diagram, const Sketch& sketch, std::int64_t slice, double left,
                        double bottom) {
  std::string svg;
  for (std::int64_t x = 1; x <= diagram.files(); ++x) {
    for (std::int64_t y = 1; y <= diagram.ranks(); ++y) {
      const int shade = sketch.shades[diagram.cell_at(x, y, slice)];
      if (shade == Diagram::removed) continue;
      // A notebook has no title to explain a placement's colours, so it uses ones that explain themselves.
      const std::string_view safety = shade == Sketch::unsafe_shade ? "#d9d9d9" : "#cdeccd";
      svg += fmt::format(R"(<rect x="{0}" y="{1}" width="{2}" height="{2}" fill="{3}"{4}/>)",
                         left + static_cast<double>(x) - 0.5, bottom - static_cast<double>(y) - 0.5,
                         diagram.is_puzzle() ? 1 : 0.96, diagram.is_puzzle() ? sketch.palette[shade] : safety,
                         diagram.is_puzzle() ? R"( shape-rendering="crispEdges")" : "");
    }
  }
  return svg;
}

/// Spells those cells with what is drawn over them, and the slice's name.
std::string slice_svg(const Diagram& diagram, const Sketch& sketch, std::int64_t slice, double left,
                      double bottom) {
  std::string svg = squares_svg(diagram, sketch, slice, left, bottom);
  const auto add_text = [&](double x, double y, std::string_view text, std::string_view colour) {
    // Browsers raise a tiny font to their least size, so a usual one is scaled down.
    svg += fmt::format(R"svg(<text transform="translate({} {}) scale({})" y="5.5" font-size="16" )svg"
                       R"(font-family="sans-serif" text-anchor="middle" fill="{}">{}</text>)",
                       left + x, bottom - y, diagram.is_puzzle() ? 0.02 : 0.036, colour, text);
  };
  const auto add_path = [&](const std::vector<Overlay::Segment>& segments, std::string_view colour) {
    if (segments.empty()) return;
    svg += R"(<path d=")";
    for (const auto& [x1, y1, x2, y2] : segments)
      svg += fmt::format("M{} {}L{} {}", left + x1, bottom - y1, left + x2, bottom - y2);
    svg += fmt::format(R"(" fill="none" stroke="{}" stroke-width="0.05" stroke-linecap="round"/>)", colour);
  };
  const Overlay& overlay = sketch.overlays[slice];
  add_path(overlay.outlines, Sketch::outline_colour);
  add_path(overlay.moves, Sketch::move_colour);
  for (const Overlay::Badge& badge : overlay.badges) {
    const auto x = static_cast<double>(badge.x);
    const auto y = static_cast<double>(badge.y);
    if (!badge.disc_colour.empty())
      svg += fmt::format(R"(<circle cx="{}" cy="{}" r="0.3" fill="{}"/>)", left + x, bottom - y,
                         badge.disc_colour);
    if (!badge.text.empty()) add_text(x, y, badge.text, "black");
  }
  if (diagram.grid.dimension() > 2)
    add_text(static_cast<double>(diagram.files() + 1) / 2, static_cast<double>(diagram.ranks()) + 0.9,
             slice_name(diagram, slice), "currentColor");
  return svg;
}

}  // namespace

/// The block is a little wider than high, and its rows hold whole runs of the last coordinate if those are
/// short.
std::int64_t Diagram::slices_in_a_row() const {
  std::int64_t run = grid.dimension() > 3 ? grid.sides().back() : 1;
  if (slices() <= 7 && run == 1) return slices();
  if (run > 10) run = 1;
  const double runs = std::round(std::sqrt(1.4 * static_cast<double>(slices())) / static_cast<double>(run));
  return run * static_cast<std::int64_t>(std::max(runs, 1.0));
}

std::vector<int> Diagram::labels() const {
  std::vector<int> all(static_cast<std::size_t>(grid.size()), is_puzzle() ? removed : vacant);
  for (const Cell& hole : grid.board().holes()) all[grid.index_of(hole)] = removed;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (std::size_t stop = 0; stop < parts[part].size(); ++stop)
      all.at(parts[part][stop]) = static_cast<int>(is_tour() ? stop : part);
  }
  return all;
}

std::string Diagram::legend() const {
  const std::string letters = army_letters(*this);
  std::string text;
  for (std::size_t part = 0; part < names.size(); ++part)
    text += fmt::format("{}{} {}", part == 0 ? "" : ", ", letters[part], names[part]);
  return text;
}

Sketch::Sketch(const Diagram& diagram, bool numbered)
    : palette(placement_colours), overlays(static_cast<std::size_t>(diagram.slices())) {
  const std::vector<int> labels = diagram.labels();
  std::vector<int> colours;
  if (diagram.is_tour()) {
    palette = tour_colours;
    overlay_tour(diagram, numbered, overlays);
  } else if (diagram.is_puzzle()) {
    palette = tile_colours;
    colours = colour_tiles(diagram, labels, tile_colours.size());
  } else {
    overlay_pieces(diagram, overlays);
  }
  shades = labels;
  Point point(diagram.grid.dimension());
  for (std::size_t cell = 0; cell < labels.size(); ++cell, diagram.grid.advance(point)) {
    if (labels[cell] == Diagram::removed) continue;
    shades[cell] = static_cast<int>(std::reduce(point.begin(), point.end(), std::int64_t{1}) % 2);
    if (diagram.kind == Diagram::Kind::tiling) shades[cell] = colours[labels[cell]];
    if (diagram.kind == Diagram::Kind::placement && !diagram.safe.at(cell)) shades[cell] = unsafe_shade;
  }
  if (!diagram.is_puzzle() && diagram.grid.board().holes().empty()) return;
  for (std::int64_t slice = 0; slice < diagram.slices(); ++slice)
    overlays[slice].outlines = outlines_of(diagram, labels, slice);
}

std::string diagram_text(const Diagram& diagram) {
  const std::vector<std::string> signs = cell_signs(diagram);
  const auto lines_of = [&](std::int64_t slice) {
    std::vector<std::string> lines;
    if (diagram.grid.dimension() > 2) lines.push_back(slice_name(diagram, slice));
    for (std::int64_t y = diagram.ranks(); y >= 1; --y) {
      std::string& line = lines.emplace_back();
      for (std::int64_t x = 1; x <= diagram.files(); ++x)
        line.append(x > 1 ? " " : "").append(signs[diagram.cell_at(x, y, slice)]);
    }
    return lines;
  };
  // A placement's slices stand side by side, in bands that fill the page. A puzzle's follow one another.
  constexpr std::size_t page_width = 100;
  const std::vector<std::string> widest = lines_of(diagram.slices() - 1);
  const std::size_t width = std::max(widest.front().size(), widest.back().size()) + 3;
  const auto abreast =
      static_cast<std::int64_t>(diagram.is_puzzle() ? 1 : std::max<std::size_t>(page_width / width, 1));
  std::string text;
  for (std::int64_t first = 0; first < diagram.slices(); first += abreast) {
    std::vector<std::string> band(widest.size());
    for (std::int64_t slice = first; slice < std::min(diagram.slices(), first + abreast); ++slice) {
      const std::vector<std::string> lines = lines_of(slice);
      for (std::size_t index = 0; index < band.size(); ++index) {
        band[index].resize(static_cast<std::size_t>(slice - first) * width, ' ');
        band[index] += lines[index];
      }
    }
    text += fmt::format("{}{}\n", first > 0 && !diagram.is_puzzle() ? "\n" : "", fmt::join(band, "\n"));
  }
  return diagram.is_puzzle() ? text : text + signs_legend(diagram);
}

std::string diagram_svg(const Diagram& diagram) {
  // A number of four digits does not fit its disc.
  const Sketch sketch(diagram, /*numbered=*/diagram.is_tour() && diagram.parts.at(0).size() < 1000);
  // Lengths are in cells. Each slice has a margin, and room for its name.
  const bool named = diagram.grid.dimension() > 2;
  const double name_width = 0.3 * static_cast<double>(slice_name(diagram, diagram.slices() - 1).size());
  const double across = std::max(static_cast<double>(diagram.files()), named ? name_width : 0) + 1;
  const double down = static_cast<double>(diagram.ranks()) + (named ? 1.5 : 1);
  const std::int64_t columns = diagram.slices_in_a_row();
  std::string body = diagram.is_puzzle() ? "" : "<title>Safe cells are green.</title>";
  double height = 0;
  for (std::int64_t slice = 0; slice < diagram.slices(); ++slice) {
    if (slice % columns == 0) height += down;
    const double middle = across * (static_cast<double>(slice % columns) + 0.5);
    body += slice_svg(diagram, sketch, slice, middle - static_cast<double>(diagram.files() + 1) / 2, height);
  }
  const double width = across * static_cast<double>(columns);
  const double pixels = std::min(diagram.is_puzzle() ? 44.0 : 24.0, 800 / width);
  return fmt::format(R"(<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" width="{:.0f}" )"
                     R"(height="{:.0f}" role="img">{}</svg>)",
                     width, height, pixels * width, pixels * height, body);
}

}  // namespace safesquares
