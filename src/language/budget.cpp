// The limits on the work and the size of one evaluation.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/integers.hpp"
#include "base/plan.hpp"
#include "language/evaluation.hpp"
#include "language/tree.hpp"
#include "safesquares/errors.hpp"

namespace safesquares::syntax {
namespace {

/// Any text may take a few seconds of work, and a long one more.
constexpr double base_work = 3e9;
constexpr double work_per_character = 2000;
/// Each step also pays for its allocations and its dispatch.
constexpr double step_work = 100;
/// A product's scratch space is several times its result.
constexpr double bytes_per_bit = 1;

double levels(double bits) { return 1 + std::log2(1 + bits / 64); }

}  // namespace

double product_work(double bits, double other_bits) {
  const double depth = levels(std::min(bits, other_bits));
  return std::max(bits, other_bits) / 64 * (4 + depth * depth);
}

double gcd_work(double bits, double other_bits) {
  const double shorter = std::min(bits, other_bits);
  return product_work(bits, other_bits) + 2 * product_work(shorter, shorter) * levels(shorter);
}

Budget::Budget(std::string_view quoted, std::size_t text_length, const Context& context)
    : quoted_(quoted),
      context_(context),
      max_digits_(std::max(max_digits, 2 * static_cast<double>(text_length))),
      max_work_(base_work + work_per_character * static_cast<double>(text_length)) {}

void Budget::spend(double work) {
  context_.throw_if_stopped();
  work_ += step_work + work;
  if (work_ > max_work_ && !context_.force())
    throw TooSlowError(fmt::format("{} takes too much arithmetic", quoted_));
}

void Budget::check_size(double bits) const {
  if (bits * std::log10(2.0) > max_digits_) {
    too_large(fmt::format("reaches a number of more than {:.0f} digits; use a smaller one", max_digits_));
  }
  if (bits > 1e6) check_resource_limits({0, bits * bytes_per_bit}, context_, quoted_);
}

void Budget::check_term_count(const Integer& terms) {
  terms_ += approximate(terms);
  if (terms_ <= max_terms) return;
  if (!context_.force())
    throw TooSlowError(fmt::format("{} runs through more than {} terms", quoted_, max_terms));
}

void Budget::too_large(std::string_view cause) const {
  throw TooLargeError(fmt::format("{} {}", quoted_, cause));
}

void Budget::undefined(std::string_view cause) const {
  throw InputError(fmt::format("{} {}", quoted_, cause));
}

}  // namespace safesquares::syntax
