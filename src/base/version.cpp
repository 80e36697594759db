#include "safesquares/version.hpp"

namespace safesquares {

std::string_view version() { return SAFESQUARES_VERSION; }

}  // namespace safesquares
