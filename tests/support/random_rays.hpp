// Seeded random pieces made of steps and rays, and axes for them to wrap round.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "support/random_questions.hpp"

namespace safesquares::testing {

/// At least one axis does not wrap.
inline std::vector<bool> random_wraps(RandomQuestions& random, int k) {
  std::vector<bool> wraps(static_cast<std::size_t>(k));
  for (auto&& flag : wraps) flag = random.number(0, 2) > 0;
  wraps[static_cast<std::size_t>(random.number(0, k - 1))] = false;
  return wraps;
}

/// The first of up to four parts is a ray or a rider. No coordinate of an oriented part is over `longest`.
inline Piece random_rays(RandomQuestions& random, int k, int longest) {
  const std::array<std::string, 8> symmetric{"bishop",     "rook", "rider:2",  "rider:2:2",
                                             "nightrider", "king", "leaper:3", "knight"};
  std::string name;
  for (int parts = random.number(1, 4); parts > 0; --parts) {
    const bool rides = name.empty();
    if (!rides) name += '+';
    if (random.number(0, 2) == 0) {
      name += symmetric.at(static_cast<std::size_t>(random.number(0, rides ? 2 + longest / 3 * 2 : 7)));
      continue;
    }
    name += std::array{"ray", "line", "step"}.at(static_cast<std::size_t>(random.number(0, rides ? 1 : 2)));
    for (int axis = 0, moving = random.number(0, k - 1); axis < k; ++axis) {
      const int leg = random.number(-longest, longest);
      name += ':' + std::to_string(axis == moving && leg == 0 ? 1 : leg);
    }
  }
  return Piece::parse(name);
}

}  // namespace safesquares::testing
