#include "base/plan.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <tuple>

#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

constexpr double seconds_in_a_day = 86400;

struct Unit {
  double size;
  std::string_view name;
};

/// Writes the amount in the largest unit that fits. The units descend.
std::string in_units(double amount, std::span<const Unit> units) {
  if (amount >= 1e15 * units.front().size) return fmt::format("over 1e15 {}", units.front().name);
  const auto unit = std::find_if(units.begin(), units.end() - 1, [&](Unit u) { return amount >= u.size; });
  const double count = amount / unit->size;
  if (unit->size == 1) return fmt::format("{:.0f} {}", count, unit->name);
  if (count >= 1e6) return fmt::format("about {:.1e} {}", count, unit->name);
  return fmt::format("about {:.{}f} {}", count, count < 10 ? 1 : 0, unit->name);
}

std::string memory_text(double bytes) {
  constexpr std::array<Unit, 5> units{
      {{0x1p40, "TiB"}, {0x1p30, "GiB"}, {0x1p20, "MiB"}, {0x1p10, "KiB"}, {1, "B"}}};
  return in_units(bytes, units);
}

std::string time_text(double seconds) {
  constexpr std::array<Unit, 4> units{
      {{365.25 * seconds_in_a_day, "years"}, {seconds_in_a_day, "days"}, {3600, "hours"}, {1, "seconds"}}};
  return in_units(seconds, units);
}

bool fits_memory(Cost cost, const Context& context) {
  return cost.bytes <= static_cast<double>(context.max_memory());
}

/// The figure is the CPU time, which is the same for any number of threads.
std::string time_needed(Cost cost, std::string_view job) {
  return fmt::format("{} needs {} of CPU time", job, time_text(cost.seconds));
}

}  // namespace

void refuse_for_time(Cost cost, const std::string& reason) {
  if (cost.seconds > hopeless_seconds) throw TooLargeError(reason);
  throw TooSlowError(reason);
}

bool affordable(Cost cost, const Context& context) {
  return fits_memory(cost, context) &&
         (context.force() || cost.seconds / context.threads() <= seconds_in_a_day);
}

void check_resource_limits(Cost cost, const Context& context, std::string_view job) {
  if (affordable(cost, context)) return;
  if (!fits_memory(cost, context) && std::isfinite(cost.bytes)) {
    throw TooLargeError(fmt::format("{} needs {} of memory, and {} is available", job,
                                    memory_text(cost.bytes),
                                    memory_text(static_cast<double>(context.max_memory()))));
  }
  // An infinite cost is no estimate: a method has it where it does not reach.
  if (std::isinf(cost.seconds) || std::isinf(cost.bytes))
    throw TooLargeError(fmt::format("{} is too large for its method", job));
  refuse_for_time(cost, time_needed(cost, job));
}

bool affordable_extra(Cost extra, Cost planned, const Context& context) {
  return affordable(extra, context) &&
         (context.force() || extra.seconds <= std::max(3.0, 16 * planned.seconds));
}

void check_extra_resources(Cost extra, Cost planned, const Context& context, std::string_view job) {
  check_resource_limits(extra, context, job);
  if (!affordable_extra(extra, planned, context)) refuse_for_time(extra, time_needed(extra, job));
}

std::optional<std::string_view> forced_method(const Context& context,
                                              std::span<const std::string_view> methods) {
  const auto found = std::ranges::find(methods, context.method());
  return found == methods.end() ? std::nullopt : std::optional(*found);
}

bool by_definition(const Context& context) { return context.method() == "definition"; }

bool portable_code(const Context& context) { return context.method() == "portable"; }

std::size_t choose_index(std::span<const std::pair<std::string_view, Cost>> candidates,
                         std::span<const std::string_view> methods, const Context& context) {
  if (candidates.empty()) throw InternalError("no method applies");
  const std::optional<std::string_view> wanted = forced_method(context, methods);
  // Among plans that are all too large, the smallest gives the fairest refusal.
  const auto rank = [&](const std::pair<std::string_view, Cost>& candidate) {
    const auto& [method, cost] = candidate;
    const bool fits = fits_memory(cost, context);
    return std::tuple(wanted && method != wanted, method == "definition", !fits,
                      fits ? cost.seconds : cost.bytes);
  };
  auto best = std::ranges::min_element(candidates, {}, rank);
  if (wanted && best->first != wanted) {
    throw InputError(
        fmt::format("the method {} does not apply to this question; use auto, or a method such as {}",
                    in_quotes(*wanted), candidates.front().first));
  }
  // Where only a hopeless method fits, the true reason for the refusal is the memory of the fastest.
  if (!wanted && !context.force() && fits_memory(best->second, context) &&
      best->second.seconds > hopeless_seconds) {
    best = std::ranges::min_element(candidates, {}, [](const auto& candidate) {
      return std::pair(candidate.first == "definition", candidate.second.seconds);
    });
  }
  return static_cast<std::size_t>(best - candidates.begin());
}

}  // namespace safesquares
