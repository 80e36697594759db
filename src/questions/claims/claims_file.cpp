#include "claims/claims_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>
#include <utility>

#include "claims/known_formulas.hpp"
#include "core/text.hpp"

namespace safesquares::claims {
namespace {

constexpr std::size_t largest_file = std::size_t{1} << 30U;
/// A slower row does not hold up the report of other bad rows.
constexpr double prompt_row_seconds = 1;

[[noreturn]] void cannot_read(const std::string& path) {
  const std::string cause = std::generic_category().message(errno);
  throw IoError(fmt::format("cannot read {}: {}", in_quotes(path), cause));
}

}  // namespace

std::string read_input(const std::string& path, const Context& context) {
  const auto close = [](std::FILE* file) { static_cast<void>(std::fclose(file)); };
  const std::unique_ptr<std::FILE, decltype(close)> owned(path == "-" ? nullptr
                                                                      : std::fopen(path.c_str(), "rb"));
  std::FILE* const file = path == "-" ? stdin : owned.get();
  if (!file) cannot_read(path);
  std::string bytes;
  std::array<char, 1 << 16> chunk{};
  for (std::size_t length = chunk.size(); length == chunk.size();) {
    length = std::fread(chunk.data(), 1, chunk.size(), file);
    context.throw_if_stopped();
    if (std::ferror(file) != 0) cannot_read(path);
    if (bytes.size() + length > largest_file) {
      throw TooLargeError(fmt::format("{} is larger than 1 GiB; split it", in_quotes(path)));
    }
    // A growing string holds its old and new buffers at once.
    admit({0, 3 * static_cast<double>(bytes.size())}, context, "reading " + in_quotes(path));
    bytes.append(chunk.data(), length);
  }
  return bytes;
}

ClaimsFile::ClaimsFile(std::string_view bytes, std::string source, JudgeOptions options,
                       const Context& context, const ByColumn<std::string>& preset)
    : source_(std::move(source)) {
  Problems problems(source_);
  options.formulas = std::make_shared<KnownFormulas>();
  claims_ = read_claims(bytes, problems, context, preset);
  plans_.reserve(claims_.size());
  // Only a coefficient itself shows whether it is the same throughout its n_class, so those are judged now.
  const auto judge_now = [&](Plan<Judgement>& plan) {
    plan = {plan.method, {}, [judgement = plan.run(context)](const Context&) { return judgement; }};
  };
  std::vector<std::size_t> slow_coefficients;
  for (const Claim& claim : claims_) {
    problems.attempt(claim.place, [&] {
      Plan<Judgement>& plan = plans_.emplace_back(plan_judgement(claim, options, context));
      admit(plan.cost, context, "the claim");
      if (claim.lists.order == 0) return;
      if (plan.cost.seconds < prompt_row_seconds) return judge_now(plan);
      slow_coefficients.push_back(plans_.size() - 1);
    });
  }
  problems.throw_if_any();
  for (const std::size_t index : slow_coefficients)
    problems.attempt(claims_[index].place, [&] { judge_now(plans_[index]); });
  problems.throw_if_any();
}

Judgement ClaimsFile::judge(std::size_t index, const Context& context) const {
  Judgement judgement;
  Problems problems(source_);
  problems.attempt(claims_[index].place, [&] { judgement = plans_[index].run(context); });
  problems.throw_if_any();
  return judgement;
}

}  // namespace safesquares::claims
