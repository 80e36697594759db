#include "census/ray_counter.hpp"

#include <map>

#include "census/formulas.hpp"

namespace safesquares {
namespace {

constexpr std::size_t most_overlap_terms = 10'000;

/// For each primitive step, the signed multiples of it whose rays add up to the union of its riders.
using Overlaps = std::map<Step, std::map<Integer, Integer>>;

/// Inclusion and exclusion: two parallel riders share the multiples of their lcm.
bool add_rider(Overlaps& overlaps, Step step, const Integer& longest_side) {
  const Integer multiple = step_gcd(step);
  for (Integer& length : step) length /= multiple;
  std::map<Integer, Integer>& terms = overlaps[step];
  for (const auto& [other, coefficient] : std::map(terms)) {
    if (const Integer shared = lcm(other, multiple); shared * step.back() < longest_side)
      terms[shared] -= coefficient;
  }
  terms[multiple] += 1;
  return terms.size() <= most_overlap_terms;
}

}  // namespace

std::optional<RayTerms> ray_terms(const CensusJob& job) {
  const Moves& moves = job.moves;
  if (job.board.is_torus() || moves.has(PartKind::diagonal_planes) || moves.has(PartKind::predicate))
    return std::nullopt;
  RayTerms piece{moves.has(PartKind::axis_planes) ? hyper_rook_attackers(job.board) : Integer(1),
                 moves.has(PartKind::king),
                 moves.has(PartKind::axis_planes),
                 {}};
  const Integer& longest_side = job.groups.back().side;
  Overlaps overlaps;
  for (const Step& step : moves.riders()) {
    if (moves.has(PartKind::king) && step.back() == 1) piece.terms.push_back({step, false, -1});
    if (step == Step{1}) {
      piece.constant += line_rook_reach(job.board);
    } else if (step.back() < longest_side && !add_rider(overlaps, step, longest_side)) {
      return std::nullopt;
    }
  }
  for (const auto& [primitive, multiples] : overlaps) {
    for (const auto& [multiple, coefficient] : multiples) {
      if (coefficient.is_zero()) continue;
      piece.terms.push_back({primitive, true, coefficient});
      for (Integer& length : piece.terms.back().step) length *= multiple;
    }
  }
  for (const Step& step : moves.leapers()) {
    if (step.back() < longest_side) piece.terms.push_back({step, false, 1});
  }
  return piece;
}

std::set<Integer> leap_starts(const RayTerms& piece, const Integer& side) {
  std::set<Integer> starts;
  if (piece.king) starts.insert(1);
  for (const RayTerm& term : piece.terms) {
    if (term.repeats) continue;
    for (const Integer& length : term.step) starts.insert({length, side - length});
  }
  std::erase_if(starts, [&](const Integer& start) { return start <= 0 || 2 * start >= side; });
  return starts;
}

bool fits_board(const std::vector<Integer>& direction, const std::vector<Integer>& sides) {
  return std::ranges::equal(direction, sides,
                            [](const Integer& leg, const Integer& side) { return abs(leg) < side; });
}

}  // namespace safesquares
