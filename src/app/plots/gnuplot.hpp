// Writes scripts for gnuplot, and runs it. It answers on its standard output, so it never sees a file name.
#pragma once

#include <string>
#include <string_view>

#include "safesquares/context.hpp"

namespace safesquares {

enum class ImageFormat { svg, png, pdf };

/// Throws `InputError` for an extension that names no format.
ImageFormat image_format_of_file(const std::string& path);

/// Gnuplot commands for the panels of a page of this size, in the pixels of an SVG.
struct Figure {
  double width = 0;
  double height = 0;
  std::string commands = {};
};

/// Spells any text at all as a string literal in which gnuplot substitutes nothing.
std::string gnuplot_string(std::string_view text);

/// A rectangle on the page, in pixels from the top left.
struct Frame {
  double left;
  double top;
  double width;
  double height;
};

/// Places the next panel. The page's size must be set.
std::string panel_at(const Figure& figure, const Frame& frame);
/// A page must be this wide, or the heading loses its ends.
double heading_width(std::string_view text);
/// Centres a heading as near this place as the page allows. It is drawn with the next panel.
std::string heading_at(const Figure& figure, double x, double y, std::string_view text);

/// One `plot` command with its data in line, which ends a panel.
class PlotCommand {
 public:
  /// Adds a curve. Its name is shown in the key, unless it is empty.
  void add(const std::string& style, const std::string& name, const std::string& rows);
  std::string commands() const;

 private:
  std::string curves_;
  std::string data_;
};

/// Throws `IoError` unless gnuplot is there and can write this format.
void check_gnuplot(ImageFormat format, const Context& context);

/// Gives the bytes of the image. Throws `IoError` with gnuplot's own complaint.
std::string render(const Figure& figure, ImageFormat format, const Context& context);

}  // namespace safesquares
