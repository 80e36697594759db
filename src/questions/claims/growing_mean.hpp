// Recognises a claim about a mean whose p grows with n as in the paper, which is what expansions are about.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "board/family.hpp"
#include "questions/claims/claim.hpp"

namespace safesquares::claims {

/// Writes a quantity in n, k, p and the mean M of the family. Gives nothing unless it follows from that mean,
/// perhaps under another own-cell rule, to which the family is then changed.
std::optional<std::string> in_terms_of_mean(std::string_view quantity, Family& family);

/// The claim has an open range, and the question is its case of this index. Gives the family whose density
/// is proven to give the claim's p at every side of the range, if there is one. A question about attacked
/// cells has none.
std::optional<Family> growing_family(const Claim& claim, const Question& question, std::size_t index,
                                     const Context& context);

}  // namespace safesquares::claims
