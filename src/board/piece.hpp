// The named pieces.
#pragma once

#include <span>
#include <string_view>

namespace safesquares {

struct NamedPiece {
  std::string_view name;
  std::string_view definition;
  /// This is a formula such as "n^(k-1)", or empty for a piece without a default.
  std::string_view default_p;
  /// The same piece as a union of steps and primitives. A primitive has none.
  std::string_view spelling;
};

/// The paper's six come first.
std::span<const NamedPiece> named_pieces();

}  // namespace safesquares
