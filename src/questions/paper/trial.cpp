#include "questions/paper/trial.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/integers.hpp"
#include "base/text.hpp"
#include "language/range.hpp"
#include "questions/paper/deciding_sides.hpp"
#include "safesquares/errors.hpp"
#include "safesquares/piece.hpp"

namespace safesquares::paper {
namespace {

std::string labelled(const std::string& label, const std::string& part) {
  return label.empty() ? part : label + ", " + part;
}

std::vector<Instance> spread(const std::vector<Instance>& outer, const Loop& loop, const Context& context) {
  std::vector<Instance> instances;
  for (const Instance& instance : outer) {
    if (loop.variable == "piece") {
      for (const std::string_view name : split(loop.values, ',')) {
        const std::string piece(trim(name));
        instances.push_back({instance.bindings, piece, labelled(instance.label, piece)});
      }
      continue;
    }
    for (const Rational& value : ValueList::parse(loop.values).rationals(instance.bindings, context)) {
      Instance& inner = instances.emplace_back(instance);
      inner.bindings[loop.variable] = value;
      inner.label = labelled(inner.label, fmt::format("{} = {}", loop.variable, value.str()));
    }
  }
  return instances;
}

/// Zero where the case has no board.
Integer cells_of(const Instance& instance) {
  const auto n = instance.bindings.find("n");
  if (n == instance.bindings.end()) return 0;
  return power(floor_of(n->second), to_int64(floor_of(instance.bindings.at("k"))));
}

/// The sides of a loop's last range, continued without end.
std::string endless_range_text(std::string_view loop, const Integer& first, const Integer& step) {
  const std::size_t comma = loop.rfind(',');
  const std::string before =
      comma == std::string_view::npos ? "" : fmt::format("n = {} and ", loop.substr(0, comma));
  if (step > 2) return fmt::format("{}every n = {}..:{}", before, to_text(first), to_text(step));
  const std::string_view parity = first % 2 == 0 ? "even " : "odd ";
  return fmt::format("{}every {}n >= {}", before, step == 1 ? "" : parity, to_text(first));
}

/// Goes on past the end of the check's range of n, for as long as it takes to decide every n.
void extend_to_every_side(Trial& trial, const Context& context) {
  const Check& check = *trial.check;
  const auto sides = std::ranges::find(check.loops, "n", &Loop::variable);
  if (sides == check.loops.end() || !check.conditions.empty()) return;
  std::vector<Instance> instances{{.bindings = {{"k", 2}}, .piece = {}, .label = {}}};
  for (const Loop& loop : check.loops) {
    if (loop.variable != "piece" && ValueList::parse(loop.values).uses("n")) return;
    if (loop.variable != "n") instances = spread(instances, loop, context);
  }

  const ValueList last_range = ValueList::parse(split_outside_brackets(sides->values, ",").back());
  std::string scope;
  std::vector<Instance> further;
  for (const Instance& instance : instances) {
    const std::vector<Integer> tried = last_range.integers(instance.bindings, context);
    if (tried.size() < 2) return;
    const Integer step = tried[1] - tried[0];
    const std::string own_scope = endless_range_text(sides->values, tried.front(), step);
    const std::optional<Integer> last =
        last_deciding_side(check.claim, instance, tried.front(), step, context);
    if (!last || (!scope.empty() && scope != own_scope)) return;
    scope = own_scope;
    for (Integer n = tried.back() + step; n <= *last; n += step)
      further.push_back(spread({instance}, {"n", to_text(n)}, context).front());
  }
  for (const Instance& instance : further) {
    trial.cases.push_back({instance.label, decide(check.claim, instance, context)});
    if (!trial.holds()) return;
  }
  trial.every_side = scope;
}

}  // namespace

Trial run_check(const Check& check, const Context& context) {
  std::vector<Instance> instances{{.bindings = {{"k", 2}}, .piece = {}, .label = {}}};
  for (const Loop& loop : check.loops) instances = spread(instances, loop, context);
  std::vector<std::pair<Integer, std::size_t>> order;
  order.reserve(instances.size());
  for (const Instance& instance : instances) order.emplace_back(cells_of(instance), order.size());
  std::ranges::sort(order);

  Trial trial{.check = &check, .cases = {}};
  for (const auto& entry : order) {
    context.throw_if_stopped();
    const Instance& instance = instances[entry.second];
    const auto met = [&](const Relation& condition) { return decide(condition, instance, context).holds; };
    if (!std::ranges::all_of(check.conditions, met)) continue;
    trial.cases.push_back({instance.label, decide(check.claim, instance, context)});
    if (!trial.holds()) break;
  }
  if (trial.cases.empty()) throw InputError(in_quotes(check.written.front()) + " leaves no case to try");
  if (trial.holds()) extend_to_every_side(trial, context);
  return trial;
}

}  // namespace safesquares::paper
