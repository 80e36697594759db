// What a popular article on the chessboard's great puzzles says: queens, tours, tilings and rectangles.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "safesquares/context.hpp"

namespace safesquares::article {

struct Finding {
  bool holds;
  /// One line: what was computed.
  std::string evidence;
};

struct Statement {
  std::string_view id;
  std::string_view says;
  Finding (*examine)(const Context&);
  /// It takes about a minute, and so is examined only when it is asked for by its id.
  bool slow = false;
};

std::span<const Statement> statements();

}  // namespace safesquares::article
