#include "safesquares/check.hpp"

#include <utility>

#include "claims/claims_file.hpp"

namespace safesquares {
namespace {

std::vector<CheckedClaim> check_source(std::string_view contents, std::string source,
                                       const Context& context) {
  const claims::ClaimsFile file(contents, std::move(source), {}, context);
  std::vector<CheckedClaim> results;
  // One at a time, since each was admitted with all the memory to itself. Large ones use every thread.
  for (const claims::Claim& claim : file.claims()) {
    const claims::Judgement judgement = file.judge(results.size(), context);
    results.push_back({claim.place.line, claim.description, judgement.verdict, judgement.computed()});
  }
  return results;
}

}  // namespace

std::string_view to_string(ClaimVerdict verdict) {
  if (verdict == ClaimVerdict::holds) return "holds";
  return verdict == ClaimVerdict::fails ? "fails" : "undecided";
}

std::vector<CheckedClaim> check(std::string_view contents, const Context& context) {
  return check_source(contents, "the claims", context);
}

std::vector<CheckedClaim> check_file(const std::filesystem::path& path, const Context& context) {
  return check_source(claims::read_input(path == "-" ? "./-" : path.string(), context), path.string(),
                      context);
}

}  // namespace safesquares
