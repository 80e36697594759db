// Chooses how to count attackers, from the table `census_table`. docs/methods.md describes each row.
#include "census/census_plan.hpp"

#include <array>
#include <map>
#include <memory>

#include "base/integers.hpp"
#include "base/unit_costs.hpp"
#include "board/attack_table.hpp"
#include "board/board.hpp"
#include "board/methods.hpp"
#include "census/holes.hpp"
#include "census/ray_terms.hpp"
#include "census/torus.hpp"

namespace safesquares {
namespace {

/// A method takes the whole census, or gives the attackers of any cell, or both.
struct CensusMethod {
  std::string_view name;
  Features supports;
  HistogramPlan (*census)(const CensusJob&) = nullptr;
  MapPlan (*map)(const CensusJob&, const MapUse&) = nullptr;
  /// A census whose estimate is itself some work is planned last, when its quickest rival is known.
  HistogramPlan (*late_census)(const CensusJob&, double seconds_to_beat) = nullptr;
};

/// Makes the row of a method for boards on which all cells have the same number of attackers.
template <UniformPlan (*plan_count)(const CensusJob&)>
constexpr CensusMethod uniform_method(std::string_view name, Features supports) {
  return {name, supports,
          [](const CensusJob& job) -> HistogramPlan {
            UniformPlan plan = plan_count(job);
            if (!plan) return std::nullopt;
            return then(*std::move(plan), [cells = job.board.cell_count()](const Integer& count) {
              return Histogram::from_map({{count, cells}});
            });
          },
          [](const CensusJob& job, const MapUse& /*use*/) -> MapPlan {
            UniformPlan plan = plan_count(job);
            if (!plan) return std::nullopt;
            return then(*std::move(plan), [](const Integer& count) -> AttackerMap {
              return [count](const Cell& /*cell*/) { return count; };
            });
          }};
}

// The method "definition" is the slow twin of every other: it tries each pair of cells.

Cost definition_cost(const CensusJob& job, double questions) {
  const double cells = approximate(box_cell_count(job.board));
  return AttackTable::cost(job.board, job.moves) +
         Cost{questions * cells * job.board.dimension() * 2 * seconds_per::word_operation, 16 * cells};
}

HistogramPlan plan_definition_census(const CensusJob& job) {
  const auto run = [job](const Context& context) {
    const AttackTable table(job.board, job.moves, OwnCell::unsafe, context);
    std::map<Integer, Integer> cells;
    for (std::int64_t cell = 0; cell < table.grid().size(); ++cell) {
      context.throw_if_stopped();
      if (!table.grid().is_hole(cell)) ++cells[table.attackers_of(cell).size()];
    }
    return Histogram::from_map(cells);
  };
  return Plan<Histogram>{.cost = definition_cost(job, approximate(job.board.cell_count())), .run = run};
}

MapPlan plan_definition_map(const CensusJob& job, const MapUse& use) {
  const auto run = [job](const Context& context) -> AttackerMap {
    const auto table = std::make_shared<const AttackTable>(job.board, job.moves, OwnCell::unsafe, context);
    return [table](const Cell& cell) {
      return Integer(table->attackers_of(table->grid().index_of(cell)).size());
    };
  };
  return Plan<AttackerMap>{.cost = definition_cost(job, use.questions), .run = run};
}

Plan<Histogram> plan_whole_census(const CensusJob& job);
Plan<AttackerMap> plan_whole_map(const CensusJob& job, const MapUse& use);
constexpr WholeBoardPlanners whole_board{plan_whole_census, plan_whole_map};

constexpr Features rook_parts = Feature::riders | Feature::planes | Feature::flats;
constexpr Features unions_on_box = support::steps | Feature::planes | Feature::box;
constexpr Features rays_on_torus = support::steps | support::any_orientation | Feature::torus;

constexpr auto census_table = std::to_array<CensusMethod>({
    uniform_method<plan_closed_count>("constant", rook_parts | support::whole_board),
    {"series", Feature::riders | Feature::box | Feature::cylinder, plan_series_census},
    {"lines", Feature::riders | Feature::box | Feature::cylinder, plan_lines_census, plan_lines_map},
    {"planes", Feature::planes | Feature::box, plan_planes_census, plan_planes_map},
    uniform_method<plan_torus_planes>("planes", Feature::planes | Feature::torus),
    uniform_method<plan_cylinder_planes>("planes", Feature::planes | Feature::cylinder),
    {"flats", unions_on_box, nullptr, plan_flats_map},
    uniform_method<plan_torus_cosets>("intersections", rays_on_torus | Feature::planes | Feature::flats),
    {"rays", ray_support, plan_rays_census, plan_rays_map},
    {"cones", ray_support, nullptr, nullptr, plan_cones_census},
    {"faces", Feature::riders | Feature::flats | Feature::box, plan_faces_census, plan_faces_map},
    {"prefix", support::symmetric_pieces | Feature::box | Feature::cylinder, plan_prefix_census,
     plan_prefix_map},
    uniform_method<plan_torus_subgroups>("subgroups", rays_on_torus),
    uniform_method<plan_torus_residues>("residues", support::any_piece | Feature::torus),
    {"convolution", support::any_piece | support::any_board, plan_convolution_census, plan_convolution_map},
    {"corrected", rook_parts | support::any_board, plan_corrected_rook_census, plan_corrected_rook_map},
    {"corrected", support::any_piece | support::any_board,
     [](const CensusJob& job) { return plan_corrected_census(job, whole_board); },
     [](const CensusJob& job, const MapUse& use) { return plan_corrected_map(job, use, whole_board); }},
    {"definition", support::any_piece | support::any_board, plan_definition_census, plan_definition_map},
});

/// Planning the other methods for a box would take longer than a job of so many seconds.
constexpr double trivial_seconds = 2e-5;

/// Gives the plans of one column of the table.
template <typename Result, typename Column, typename... Arguments>
std::vector<Plan<Result>> census_plans(Column column, const Context& context, const CensusJob& job,
                                       const Arguments&... arguments) {
  const bool may_stop = !job.board.is_torus() && !forced_method(context, census_methods());
  std::vector<Plan<Result>> plans;
  add_plans(plans, census_table, job.attack_features(), "the census", [&](const CensusMethod& method) {
    const bool has_trivial_plan = may_stop && !plans.empty() && plans.back().cost.seconds < trivial_seconds;
    return method.*column != nullptr && !has_trivial_plan ? (method.*column)(job, arguments...)
                                                          : std::nullopt;
  });
  return plans;
}

Plan<AttackerMap> plan_map(const CensusJob& job, const MapUse& use, const Context& context) {
  Plan<AttackerMap> plan =
      choose(census_plans<AttackerMap>(&CensusMethod::map, context, job, use), census_methods(), context);
  if (attacks_own_cell(job.model.own_cell())) return plan;
  return then(std::move(plan), [](AttackerMap map) -> AttackerMap {
    return [map = std::move(map)](const Cell& cell) { return map(cell) - 1; };
  });
}

Plan<Histogram> plan_whole_census(const CensusJob& job) {
  return plan_census(job, Context().with_threads(job.threads));
}

Plan<AttackerMap> plan_whole_map(const CensusJob& job, const MapUse& use) {
  return plan_map(job, use, Context().with_threads(job.threads));
}

}  // namespace

std::span<const std::string_view> census_methods() {
  static const std::vector<std::string_view> names = method_names(census_table);
  return names;
}

HistogramBounds census_bounds(const Problem& problem, const Context& context) {
  return CensusJob(problem, context).model_bounds();
}

CensusPlan plan_census(const Problem& problem, const Context& context) {
  const CensusJob job(problem, context);
  std::vector<Plan<Histogram>> plans = census_plans<Histogram>(&CensusMethod::census, context, job);
  add_plans(plans, census_table, job.attack_features(), "the census", [&](const CensusMethod& method) {
    return method.late_census == nullptr
               ? std::nullopt
               : method.late_census(job, rival_seconds(plans, method.name, census_methods(), context));
  });
  const auto apply_own_cell_rule = [counted = attacks_own_cell(problem.model.own_cell())](Histogram census) {
    if (!counted) census.attackers.subtract_one_from_each();
    return census;
  };
  return {then(choose(std::move(plans), census_methods(), context), apply_own_cell_rule), job.model_bounds()};
}

Plan<Integer> plan_attackers(const Problem& problem, const Cell& cell, const Context& context) {
  check_cell(problem.board, cell);
  return then(plan_map(CensusJob(problem, context), {cell, 1}, context),
              [cell](const AttackerMap& map) { return map(cell); });
}

Plan<AttackerMap> plan_attacker_map(const Problem& problem, const Context& context,
                                    std::optional<double> questions) {
  return plan_map(CensusJob(problem, context),
                  {std::nullopt, questions.value_or(approximate(problem.board.cell_count()))}, context);
}

// The public functions.

Census census(const Board& board, const Piece& piece, const Model& model, const Context& context) {
  CensusPlan plan = plan_census({board, piece, model}, context);
  plan.cost.bytes += plan.bounds.entries * (96 + static_cast<double>(bit_length(board.cell_count())) / 4);
  const auto histogram = execute<Histogram>(plan, context, "the census");
  Census rows;
  rows.reserve(histogram.size());
  for (std::size_t entry = 0; entry < histogram.size(); ++entry)
    rows.push_back({histogram.attackers[entry], histogram.weights[entry]});
  return rows;
}

std::vector<RingRow> census_by_ring(const Board& board, const Piece& piece, const Model& model,
                                    const Context& context) {
  return execute(plan_census_by_ring({board, piece, model}, context), context, "the census by ring");
}

Integer attackers(const Board& board, const Piece& piece, const Cell& cell, const Model& model,
                  const Context& context) {
  return execute(plan_attackers({board, piece, model}, cell, context), context, "counting the attackers");
}

}  // namespace safesquares
