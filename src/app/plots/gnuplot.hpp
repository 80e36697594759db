// Runs gnuplot. It reads a script and answers on its standard output, so it never sees a file
// name.
#pragma once

#include <string>
#include <string_view>

#include "safesquares/context.hpp"

namespace safesquares {

enum class ImageFormat { svg, png, pdf };

/// Throws `InputError` for an extension that names none.
ImageFormat image_format_of_file(const std::string& path);

/// Gnuplot commands for a page of this size, in the pixels of an SVG.
struct Figure {
  double width = 0;
  double height = 0;
  std::string commands = {};
};

/// Any text at all, as a string literal in which gnuplot substitutes nothing.
std::string gnuplot_string(std::string_view text);

/// Throws `IoError` unless gnuplot is there and can write this format.
void check_gnuplot(ImageFormat format, const Context& context);

/// The bytes of the image. Throws `IoError` with gnuplot's own complaint.
std::string render(const Figure& figure, ImageFormat format, const Context& context);

}  // namespace safesquares
