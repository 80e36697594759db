// The kinds of picture, as gnuplot commands.
#pragma once

#include "app/plots/gnuplot.hpp"
#include "app/plots/plot_data.hpp"

namespace safesquares {

/// Lines, and convergence.
Figure line_figure(const PlotData& data);
/// A panel for each question.
Figure bar_figure(const PlotData& data);
/// Heat maps and attacked cells: a block of panels for each question, and a panel for each slice.
Figure board_figure(const PlotData& data);

/// A rectangle on the page, in pixels from the top left.
struct Frame {
  double left;
  double top;
  double width;
  double height;
};

/// Starts a page of several panels, each placed by `panel_at`. The page's size must be set.
void open_page(Figure& figure);
std::string panel_at(const Figure& figure, const Frame& frame);
/// A page must be this wide, or the heading loses its ends.
double heading_width(std::string_view text);
/// A heading centred as near this place as the page allows, drawn with the next panel.
std::string heading_at(const Figure& figure, double x, double y, std::string_view text);
/// Follows each panel's plot command and data.
inline constexpr std::string_view close_panel = "unset label\nunset arrow\n";
inline constexpr std::string_view close_page = "unset multiplot\n";

/// Okabe and Ito's colours, which stay apart under every common colour blindness.
inline constexpr std::array<std::string_view, 7> series_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                                "#e69f00", "#56b4e9", "#000000"};

}  // namespace safesquares
