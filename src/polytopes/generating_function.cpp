#include "polytopes/generating_function.hpp"

#include <algorithm>
#include <utility>

#include "base/integers.hpp"

namespace safesquares::polytopes {
namespace {

GeneratingFunction& part_with_stride(GeneratingFunction& node, std::int64_t stride) {
  const auto place = std::ranges::lower_bound(node.parts, stride, {}, &GeneratingFunction::stride);
  if (place != node.parts.end() && place->stride == stride) return *place;
  return *node.parts.insert(place, {stride, {}, {}});
}

}  // namespace

std::map<Integer, Rational>& GeneratingFunction::terms_over(std::span<const std::int64_t> strides) {
  return strides.empty() ? terms : part_with_stride(*this, strides.front()).terms_over(strides.subspan(1));
}

void GeneratingFunction::add(GeneratingFunction other) {
  terms.merge(other.terms);
  for (const auto& [exponent, coefficient] : other.terms) terms[exponent] += coefficient;
  for (GeneratingFunction& part : other.parts) {
    GeneratingFunction& own = part_with_stride(*this, part.stride);
    own.add(std::move(part));
  }
}

std::size_t GeneratingFunction::depth() const {
  std::size_t most = 0;
  for (const GeneratingFunction& part : parts) most = std::max(most, part.depth() + 1);
  return most;
}

void GeneratingFunction::prune() {
  std::erase_if(terms, [](const auto& term) { return term.second.is_zero(); });
  for (GeneratingFunction& part : parts) part.prune();
  std::erase_if(parts,
                [](const GeneratingFunction& part) { return part.terms.empty() && part.parts.empty(); });
}

Integer common_denominator(const std::map<Integer, Rational>& terms) {
  Integer common = 1;
  for (const auto& [exponent, coefficient] : terms)
    mpz_lcm(raw(common), raw(common), mpq_denref(raw(coefficient)));
  return common;
}

}  // namespace safesquares::polytopes
