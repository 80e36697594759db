#include "app/plots/figures.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/unicode.hpp"

namespace safesquares {

void open_page(Figure& figure) {
  figure.commands +=
      "set border 3 linecolor '#555555'\n"
      "set tics out nomirror scale 0.5,0.25 textcolor '#222222'\n"
      "set grid ytics linetype 1 linecolor '#e4e4e4'\n"
      "unset key\n"
      "set multiplot\n";
}

std::string panel_at(const Figure& figure, const Frame& frame) {
  return fmt::format(
      "set lmargin at screen {:f}\nset rmargin at screen {:f}\nset tmargin at screen {:f}\nset bmargin at "
      "screen {:f}\n",
      frame.left / figure.width, (frame.left + frame.width) / figure.width, 1 - frame.top / figure.height,
      1 - (frame.top + frame.height) / figure.height);
}

double heading_width(std::string_view text) { return 8.5 * static_cast<double>(display_width(text)); }

std::string heading_at(const Figure& figure, double x, double y, std::string_view text) {
  const double half = heading_width(text) / 2;
  x = std::max(std::min(x, figure.width - half), half);
  return fmt::format("set label {} at screen {:f},{:f} center font ',14'\n", gnuplot_string(text),
                     x / figure.width, 1 - y / figure.height);
}

}  // namespace safesquares
