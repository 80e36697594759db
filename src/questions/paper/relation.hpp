// Decides a chain of equalities and inequalities in one case.
#pragma once

#include <string>
#include <vector>

#include "questions/paper/quantities.hpp"
#include "questions/paper/statement.hpp"

namespace safesquares::paper {

struct Decision {
  bool holds = true;
  /// The values of the sides, as "1/6 <= 1/3", with equal ones given once; or those of the two that are at
  /// odds, as "1/3 against 1/6".
  std::string values;
  /// How each limit of a formula was found.
  std::vector<std::string> steps;
};

/// A side that has no value, as 1/0, fails. Throws `BeyondRules` or `TooLargeError` where the relation can be
/// neither proven nor refuted.
Decision decide(const Relation& relation, const Instance& instance, const Context& context);

}  // namespace safesquares::paper
