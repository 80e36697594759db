#pragma once

#include <string>
#include <string_view>

namespace safesquares {

/// Any text at all, as LaTeX that prints it and needs no package. With `breakable`, a long word may break.
std::string latex_text(std::string_view text, bool breakable = false);

}  // namespace safesquares
