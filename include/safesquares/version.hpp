#pragma once

#include <string_view>

namespace safesquares {

/// The library's release, as "1.1.0".
std::string_view version();

}  // namespace safesquares
