// Runs a check over its cases.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "questions/paper/relation.hpp"

namespace safesquares::paper {

struct TriedCase {
  std::string label;
  Decision decision;
};

struct Trial {
  bool holds() const { return cases.back().decision.holds; }

  const Check* check = nullptr;
  /// Never empty. The smallest boards come first, and a case that fails is the last.
  std::vector<TriedCase> cases;
  /// Where the check is proven for every n that continues its range: those, as "every odd n >= 3".
  std::string every_side = {};
};

/// The check must outlive the result. Throws `InputError` if it has no case.
Trial run_check(const Check& check, const Context& context);

}  // namespace safesquares::paper
