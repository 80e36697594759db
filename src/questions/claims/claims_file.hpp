// A whole file of claims, read and planned.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "claims/judge.hpp"

namespace safesquares::claims {

/// The bytes of a file, or of standard input for "-". Throws `IoError`, or `TooLargeError` past the limit.
std::string read_input(const std::string& path, const Context& context);

class ClaimsFile {
 public:
  /// Throws a line for each row that is malformed, has no meaning or is out of reach.
  ClaimsFile(std::string_view bytes, std::string source, JudgeOptions options, const Context& context,
             const ByColumn<std::string>& preset = {});
  /// The plans refer to the claims.
  ClaimsFile(const ClaimsFile&) = delete;
  ClaimsFile& operator=(const ClaimsFile&) = delete;

  const std::vector<Claim>& claims() const { return claims_; }
  Cost cost(std::size_t index) const { return plans_[index].cost; }
  /// Safe to call from several threads.
  Judgement judge(std::size_t index, const Context& context) const;

 private:
  std::string source_;
  std::vector<Claim> claims_;
  std::vector<Plan<Judgement>> plans_;
};

}  // namespace safesquares::claims
