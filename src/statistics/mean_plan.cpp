#include "statistics/mean_plan.hpp"

#include <memory>
#include <utility>
#include <vector>

#include "board/checks.hpp"
#include "census/census_plan.hpp"
#include "statistics/moment_mean.hpp"
#include "sums/live_entries.hpp"

namespace safesquares {

std::span<const std::string_view> mean_methods() {
  static const std::vector<std::string_view> methods = [] {
    std::vector<std::string_view> names(census_methods().begin(), census_methods().end());
    names.emplace_back("moments");
    return names;
  }();
  return methods;
}

std::optional<Rational> certain_share(const HistogramShape& shape, const Draw& draw, const Context& context) {
  if (context.method() != "auto") return std::nullopt;
  if (draw.pieces.is_zero()) return Rational(1);
  if (shape.least > most_missable(draw)) return Rational(0);
  return std::nullopt;
}

Plan<Rational> plan_exact_mean(const Board& board, const Piece& piece, const Integer& p, const Model& model,
                               const Context& context) {
  check_piece_count(board, p, model);
  const Draw draw{board.cell_count(), p, model.placement()};
  CensusPlan census = plan_census(board, piece, model, context);
  if (const auto share = certain_share(census.shape, draw, context)) return plan_known(*share);
  Plan<Rational> plan{census.method, census.cost + miss_sum_cost(census.shape, draw, context),
                      [draw, run = std::move(census.run)](const Context& running) {
                        return miss_sum(run(running), draw, 1, running);
                      }};
  return choose(std::vector{std::move(plan)}, mean_methods(), context);
}

Plan<Real> plan_real_mean(const Board& board, const Piece& piece, const Integer& p, int digits,
                          const Model& model, const Context& context) {
  check_piece_count(board, p, model);
  check_digits(digits);
  const Draw draw{board.cell_count(), p, model.placement()};
  const CensusPlan census = plan_census(board, piece, model, context);
  if (const auto share = certain_share(census.shape, draw, context)) return plan_known(to_real(*share));
  const Precision precision = precision_for_digits(digits);
  std::vector<Plan<Real>> plans;
  if (context.method() != "definition") {
    plans.push_back(
        {census.method, census.cost + miss_sum_interval_cost(census.shape, draw, precision),
         [draw, run = census.run](const Context& running) {
           const auto histogram = std::make_shared<const Histogram>(run(running));
           return Real{[=](Precision bits) { return miss_sum_interval(*histogram, draw, 1, bits, running); },
                       [=] {
                         admit(miss_sum_cost(shape_of(*histogram), draw, running), running, "settling a tie",
                               "try other --digits");
                         return miss_sum(*histogram, draw, 1, running);
                       }};
         }});
  }
  // With very many digits, the fraction is the shorter way.
  const Cost rounding{0, 8 * static_cast<double>(precision)};
  plans.push_back({census.method, census.cost + miss_sum_cost(census.shape, draw, context) + rounding,
                   [draw, run = census.run](const Context& running) {
                     return to_real(miss_sum(run(running), draw, 1, running));
                   }});
  if (auto moments = plan_mean_by_moments(board, moves_of(piece, board.dimension()), p, digits, model)) {
    moments->run = [run = std::move(moments->run), fraction = plans.back()](const Context& running) {
      return Real{run(running).enclose,
                  [=] { return execute(fraction, running, "settling a tie", "try other --digits").exact(); }};
    };
    plans.push_back(*std::move(moments));
  }
  return choose(std::move(plans), mean_methods(), context);
}

}  // namespace safesquares
