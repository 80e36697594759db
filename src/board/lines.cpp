#include "board/lines.hpp"

#include <algorithm>
#include <functional>

namespace safesquares {

Integer make_primitive(Step& step) {
  Integer multiple = step_gcd(step);
  for (Integer& length : step) length /= multiple;
  return multiple;
}

std::vector<ParallelRiders> parallel_riders(const Moves& moves) {
  std::map<Step, std::vector<Integer>> by_step;
  for (Step& step : moves.riders()) {
    Integer multiple = make_primitive(step);
    by_step[step].push_back(std::move(multiple));
  }
  std::vector<ParallelRiders> lines;
  for (auto& [step, multiples] : by_step) {
    std::sort(multiples.begin(), multiples.end());
    lines.push_back({step, std::move(multiples)});
  }
  return lines;
}

std::vector<RiddenLine> ridden_lines(const Moves& moves, int k) {
  std::vector<Displacement> rays = ridden_directions(moves, k);
  std::ranges::stable_sort(rays, std::less(), step_gcd);
  const Displacement zero(static_cast<std::size_t>(k));
  std::map<Displacement, RiddenLine> by_direction;
  for (Displacement& ray : rays) {
    const Integer multiple = make_primitive(ray);
    const bool ahead = ray > zero;
    RiddenLine& line = by_direction[ahead ? ray : opposite(ray)];
    std::vector<Integer>& multiples = ahead ? line.ahead : line.behind;
    if (std::ranges::none_of(multiples, [&](const Integer& less) { return multiple % less == 0; }))
      multiples.push_back(multiple);
  }
  std::vector<RiddenLine> lines;
  for (auto& [direction, line] : by_direction) lines.emplace_back(std::move(line)).direction = direction;
  return lines;
}

std::optional<std::map<Integer, Integer>> signed_multiples(std::span<const Integer> multiples,
                                                           std::size_t max_terms,
                                                           const std::optional<Integer>& largest) {
  std::map<Integer, Integer> times;
  for (const Integer& multiple : multiples) {
    if (largest && multiple > *largest) continue;
    for (const auto& [other, other_times] : std::map(times)) {
      if (const Integer common = lcm(other, multiple); !largest || common <= *largest)
        times[common] -= other_times;
    }
    times[multiple] += 1;
    if (times.size() > max_terms) return std::nullopt;
  }
  return times;
}

std::optional<std::vector<StepTerm>> step_terms(const Moves& moves, const Board& box, std::size_t max_terms) {
  const Integer longest = *std::ranges::max_element(box.sides()) - 1;
  std::vector<StepTerm> terms;
  for (const ParallelRiders& line : parallel_riders(moves)) {
    const auto multiples = signed_multiples(line.multiples, max_terms, longest / line.step.back());
    if (!multiples) return std::nullopt;
    for (const auto& [multiple, times] : *multiples) {
      if (times.is_zero()) continue;
      terms.push_back({line.step, true, times});
      for (Integer& length : terms.back().step) length *= multiple;
    }
  }
  for (Step& step : moves.leapers()) {
    if (step.back() <= longest) terms.push_back({std::move(step), false, 1});
  }
  for (Step& step : moves.riders()) {
    if (moves.has(PartKind::king) && step.back() == 1) terms.push_back({std::move(step), false, -1});
  }
  return terms;
}

std::map<Step, KindsOnLine> kinds_by_line(std::span<const Piece> pieces, int k) {
  std::map<Step, KindsOnLine> lines;
  for (std::size_t kind = 0; kind < pieces.size(); ++kind) {
    const Moves moves = unmerged_moves_of(pieces[kind], k);
    for (const bool rides : {true, false}) {
      for (Step& step : rides ? moves.riders() : moves.leapers()) {
        const Integer multiple = make_primitive(step);
        (rides ? lines[step].riders : lines[step].leapers)[multiple] |= KindSet{1} << kind;
      }
    }
  }
  return lines;
}

PieceOnRay piece_on_ray(const KindsByMultiple& open, const Integer& distance) {
  PieceOnRay piece;
  for (const auto& [multiple, kinds] : open) {
    if (distance % multiple == 0) {
      piece.attackers |= kinds;
    } else {
      piece.still_open.emplace(multiple, kinds);
    }
  }
  return piece;
}

}  // namespace safesquares
