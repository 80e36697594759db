#include "safesquares/check.hpp"

#include <utility>

#include "app/checking/claims_file.hpp"

namespace safesquares {
namespace {

std::vector<CheckedClaim> check_source(std::string_view contents, std::string source, const Context& context,
                                       const CheckOptions& options) {
  const claims::ClaimsFile file(contents, std::move(source), options, context);
  std::vector<CheckedClaim> results;
  // One at a time, since each was admitted with all the memory to itself. Large ones use every thread.
  for (const claims::PlannedClaim& claim : file.claims()) {
    const claims::Judgement judgement = file.judge(results.size(), context);
    results.push_back({claim.place.line, claim.description, judgement.verdict, judgement.computed()});
  }
  return results;
}

}  // namespace

std::string_view to_string(ClaimVerdict verdict) {
  if (verdict == ClaimVerdict::skipped) return "skipped";
  if (verdict == ClaimVerdict::holds) return "holds";
  return verdict == ClaimVerdict::fails ? "fails" : "undecided";
}

std::vector<CheckedClaim> check(std::string_view contents, const Context& context) {
  return check_with(contents, {}, context);
}

std::vector<CheckedClaim> check_with(std::string_view contents, const CheckOptions& options,
                                     const Context& context) {
  return check_source(contents, "the claims", context, options);
}

std::vector<CheckedClaim> check_file(const std::filesystem::path& path, const Context& context) {
  return check_file_with(path, {}, context);
}

std::vector<CheckedClaim> check_file_with(const std::filesystem::path& path, const CheckOptions& options,
                                          const Context& context) {
  return check_source(claims::read_input(path == "-" ? "./-" : path.string(), context), path.string(),
                      context, options);
}

}  // namespace safesquares
