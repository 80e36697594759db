#include "paper/trial.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/text.hpp"
#include "expression/range.hpp"
#include "numbers/integers.hpp"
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
  return trial;
}

}  // namespace safesquares::paper
