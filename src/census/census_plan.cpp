#include "census/census_plan.hpp"

#include <array>
#include <utility>

#include "base/integers.hpp"
#include "board/checks.hpp"
#include "board/model_rules.hpp"
#include "census/census_job.hpp"
#include "census/cones.hpp"
#include "census/ring_rows.hpp"

namespace safesquares {
namespace {

/// Planning the other methods would take longer than such a job.
constexpr double trivial_seconds = 2e-5;

template <typename Result>
bool settled(const std::vector<Plan<Result>>& plans, const Context& context) {
  return !plans.empty() && plans.back().cost.seconds < trivial_seconds &&
         !forced_method(context, census_methods());
}

/// The methods count a cell among its own attackers.
HistogramShape under_own_cell_rule(HistogramShape shape, const Model& model) {
  if (attacks_own_cell(model.own_cell())) return shape;
  --shape.least;
  --shape.most;
  return shape;
}

Plan<AttackerMap> plan_map(const CensusJob& job, const MapUse& use, const Context& context) {
  std::vector<Plan<AttackerMap>> plans;
  for (Plan<Integer>& uniform : plan_uniform_counts(job)) {
    plans.push_back(
        {uniform.method, uniform.cost, [run = std::move(uniform.run)](const Context& running) -> AttackerMap {
           return [count = run(running)](const Cell&) { return count; };
         }});
  }
  for (const auto plan_method : {plan_lines_map, plan_planes_map, plan_flats_map, plan_rays_map,
                                 plan_prefix_map, plan_definition_map}) {
    if (settled(plans, context)) break;
    if (MapPlan plan = plan_method(job, use)) plans.push_back(*std::move(plan));
  }
  Plan<AttackerMap> plan = choose(std::move(plans), census_methods(), context);
  if (!attacks_own_cell(job.model.own_cell())) {
    plan.run = [run = std::move(plan.run)](const Context& running) -> AttackerMap {
      return [map = run(running)](const Cell& cell) { return map(cell) - 1; };
    };
  }
  return plan;
}

}  // namespace

std::span<const std::string_view> census_methods() {
  static constexpr std::array<std::string_view, 12> methods{
      "constant", "series", "lines",  "planes",    "flats",    "intersections",
      "rays",     "cones",  "prefix", "subgroups", "residues", "definition"};
  return methods;
}

HistogramShape census_shape(const Problem& problem, const Context& context) {
  return under_own_cell_rule(CensusJob(problem, context).shape, problem.model);
}

CensusPlan plan_census(const Problem& problem, const Context& context) {
  const CensusJob job(problem, context);
  std::vector<Plan<Histogram>> plans;
  for (Plan<Integer>& uniform : plan_uniform_counts(job)) {
    plans.push_back({uniform.method, uniform.cost,
                     [board = problem.board, run = std::move(uniform.run)](const Context& running) {
                       return Histogram::from_map({{run(running), board.cell_count()}});
                     }});
  }
  for (const auto plan_method : {plan_series_census, plan_lines_census, plan_planes_census, plan_rays_census,
                                 plan_prefix_census, plan_definition_census}) {
    if (settled(plans, context)) break;
    if (HistogramPlan plan = plan_method(job)) plans.push_back(*std::move(plan));
  }
  if (HistogramPlan plan = plan_cones_census(job, rival_seconds(plans, "cones", census_methods(), context)))
    plans.push_back(*std::move(plan));
  CensusPlan plan{choose(std::move(plans), census_methods(), context),
                  under_own_cell_rule(job.shape, problem.model)};
  if (!attacks_own_cell(job.model.own_cell())) {
    plan.run = [run = std::move(plan.run)](const Context& running) {
      Histogram histogram = run(running);
      histogram.attackers.subtract_one_from_each();
      return histogram;
    };
  }
  return plan;
}

Plan<Integer> plan_attackers(const Problem& problem, const Cell& cell, const Context& context) {
  check_cell(problem.board, cell);
  Plan<AttackerMap> map = plan_map(CensusJob(problem, context), {cell, 1}, context);
  return {map.method, map.cost,
          [cell, run = std::move(map.run)](const Context& running) { return run(running)(cell); }};
}

Plan<AttackerMap> plan_attacker_map(const Problem& problem, const Context& context) {
  return plan_map(CensusJob(problem, context), {std::nullopt, approximate(problem.board.cell_count())},
                  context);
}

Plan<std::vector<RingRow>> plan_census_by_ring(const Problem& problem, const Context& context) {
  check_has_rings(problem.board);
  const CensusJob job(problem, context);
  Plan<AttackerMap> map = plan_map(job, {std::nullopt, job.rings()}, context);
  const double numbers = job.rings() * (problem.board.dimension() + 2);
  return {map.method, map.cost + Cost{numbers * 2e-7, numbers * (56 + job.number_bytes())},
          [board = problem.board, run = std::move(map.run)](const Context& running) {
            return list_rings(board, run(running), running);
          }};
}

}  // namespace safesquares
