#include "board/army_lines.hpp"

namespace safesquares::armies {

std::map<Step, LineMoves> moves_by_line(std::span<const Piece> pieces, int k) {
  std::map<Step, LineMoves> lines;
  for (std::size_t kind = 0; kind < pieces.size(); ++kind) {
    const Moves moves = steps_of(pieces[kind], k);
    for (const bool rides : {true, false}) {
      for (Step step : rides ? moves.riders : moves.leapers) {
        Integer multiple = 0;
        for (const Integer& leg : step) multiple = gcd(multiple, leg);
        for (Integer& leg : step) leg /= multiple;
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

}  // namespace safesquares::armies
