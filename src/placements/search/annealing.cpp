// Simulated annealing for placements that leave many cells safe.
#include <algorithm>
#include <cmath>

#include "placements/random.hpp"
#include "placements/search/local_search.hpp"

namespace safesquares {
namespace {

/// Pieces that come and go, and the cells that they leave safe.
class MovingPieces {
 public:
  explicit MovingPieces(const AttackGraph& graph)
      : graph_(&graph),
        loops_(graph.words),
        attacks_(graph.size()),
        occupied_(graph.words),
        safe_(bit_range(0, graph.size(), graph.size())) {}

  void put(std::size_t vertex) {
    set_bit(occupied_.data(), vertex);
    loops_.subtract(safe_.data(), safe_.data(), graph_->row(vertex));
    loops_.each_member(graph_->row(vertex), [&](std::size_t target) { ++attacks_[target]; });
  }
  void lift(std::size_t vertex) {
    clear_bit(occupied_.data(), vertex);
    loops_.each_member(graph_->row(vertex), [&](std::size_t target) {
      if (--attacks_[target] == 0) set_bit(safe_.data(), target);
    });
  }

  std::size_t safe() const { return loops_.count(safe_.data()); }
  std::size_t loss_to(std::size_t vertex) const {
    return loops_.count_common(safe_.data(), graph_->row(vertex));
  }

  /// The free vertex with the highest `reward` x loss + noise.
  std::size_t best_free_vertex(double reward, const double* noise) const {
    std::size_t best = 0;
    double best_score = -HUGE_VAL;
    for (std::size_t vertex = 0; vertex < attacks_.size(); ++vertex) {
      const double score = reward * static_cast<int>(loss_to(vertex)) + noise[vertex];
      if (score > best_score && !has_bit(occupied_.data(), vertex)) {
        best = vertex;
        best_score = score;
      }
    }
    return best;
  }

 private:
  const AttackGraph* graph_;
  SetLoops<> loops_;
  std::vector<std::uint32_t> attacks_;
  Bits occupied_;
  Bits safe_;
};

}  // namespace

ScoredPlacement anneal(const AttackGraph& graph, const Vertices& start, double ticks,
                       const Context& context) {
  MovingPieces board(graph);
  Vertices pieces = start;
  for (const std::size_t vertex : pieces) {
    context.throw_if_stopped();
    board.put(vertex);
  }
  ScoredPlacement best{pieces, board.safe()};
  if (pieces.empty()) return best;

  // The highest score plus Gumbel noise is a draw from the Boltzmann distribution.
  RandomStream random(static_cast<std::uint64_t>(ticks));
  std::vector<double> noise(8 * graph.size());
  for (double& value : noise) value = -std::log(-std::log(random.unit()));

  const auto moves = static_cast<std::size_t>(ticks) / (graph.size() * (graph.words + 4));
  const std::size_t round = std::min(moves, 100 * pieces.size());
  double first_penalty = 1;
  for (std::size_t move = 0; move < moves && !context.stop_requested(); ++move) {
    // How much heat frees the pieces depends on the board, so each round takes its own.
    if (move % round == 0) first_penalty = 0.1 + 0.6 * random.unit();
    const double cooled = static_cast<double>(move % round) / static_cast<double>(round);
    const double reward = -first_penalty * std::pow(3 / first_penalty, cooled);
    std::size_t& piece = pieces[random.below(pieces.size())];
    const double* draws = &noise[random.below(noise.size() - graph.size())];
    board.lift(piece);
    piece = with_best_popcount([&] { return board.best_free_vertex(reward, draws); });
    board.put(piece);
    const std::size_t safe = board.safe();
    if (safe > best.safe) best = {pieces, safe};
  }
  return best;
}

}  // namespace safesquares
