// The cases in which every cell has the same number of attackers.
#include "board/attack_table.hpp"
#include "census/formulas.hpp"
#include "census/torus.hpp"

namespace safesquares {
namespace {

std::optional<Integer> closed_count(const CensusJob& job) {
  const Board& board = job.board;
  if (const auto hyper = as_hyper_piece(job.moves); hyper && !hyper->bishop)
    return hyper_rook_attackers(board);
  const std::optional<QueenParts> line = as_line_piece(job.moves);
  if (!line) return std::nullopt;
  if (!line->bishop) return 1 + line_rook_reach(board);
  if (!board.is_torus() || !board.is_cube()) return std::nullopt;
  // Two diagonals in each plane of axes, which for even n meet again half way round.
  const Integer& n = board.sides().front();
  const Integer diagonals = axis_pairs(board.sides().size()) * (2 * (n - 1) - (n % 2 == 0 ? 1 : 0));
  return 1 + diagonals + (line->rook ? line_rook_reach(board) : Integer());
}

Plan<Integer> plan_residues(const CensusJob& job) {
  return {"residues", AttackTable::cost(job.board, job.moves),
          [board = job.board, moves = job.moves](const Context& context) {
            const AttackTable table(board, moves, OwnCell::unsafe, context);
            std::int64_t reached = 0;
            for (std::int64_t residue = 0; residue < table.grid().size(); ++residue)
              reached += table.reaches(residue) ? 1 : 0;
            return Integer(reached);
          }};
}

}  // namespace

std::vector<Plan<Integer>> plan_uniform_counts(const CensusJob& job) {
  std::vector<Plan<Integer>> plans;
  if (const std::optional<Integer> count = closed_count(job)) {
    plans.push_back({"constant", {}, [count = *count](const Context&) { return count; }});
  }
  if (!job.board.is_torus()) return plans;
  for (const auto plan_method : {plan_torus_subgroups, plan_torus_planes, plan_torus_cosets}) {
    if (auto plan = plan_method(job)) plans.push_back(*std::move(plan));
  }
  plans.push_back(plan_residues(job));
  return plans;
}

}  // namespace safesquares
