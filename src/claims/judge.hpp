// Judges a claim over all of its cases.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "claims/claim.hpp"
#include "claims/comparison.hpp"
#include "core/plan.hpp"
#include "safesquares/check.hpp"

namespace safesquares::claims {

struct Judgement {
  ClaimVerdict verdict = ClaimVerdict::holds;
  /// How many were tried. The first that fails is the last.
  std::size_t cases = 0;
  /// The first case that fails, else the first that is undecided, else the last: its label, as "n = 3",
  /// which is empty if the claim has only one case, and its true value.
  std::string label;
  Shown value;
  /// If undecided.
  int agreeing_digits = 0;
  bool lacks_fraction = false;

  /// As "1/21", "13 at n = 3" or "0.11584 (5 digits agree)".
  std::string computed() const;
};

/// What the claim's values need of the truth. `digits` is the least to compute.
Need need_of(const Claim& claim, std::optional<int> digits);

/// Judges one case against its true value.
Judgement judge_case(const Claim& claim, const Case& point, Truth truth, const Context& context);

/// Checks every case of the claim, which must outlive the plan. Decimals are shown to `digits` digits or
/// more.
Plan<Judgement> plan_judgement(const Claim& claim, std::optional<int> digits, const Context& context);

/// Plans, admits and runs.
Judgement judge(const Claim& claim, const Context& context = {});

}  // namespace safesquares::claims
