// Simulated annealing for the safest placements, and for the other goals local search under random groups of
// permutations of the cells.
#include "placements/search/local_search.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <span>
#include <utility>

#include "base/parallel.hpp"
#include "census/rooks.hpp"
#include "placements/random.hpp"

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

using Permutation = std::vector<std::size_t>;

/// How the values of one coordinate may be permuted. Every board has its reflections, and an axis that wraps
/// its shifts. A rook of any dimension sees only whether coordinates are equal, so any permutation will do;
/// its translations give the linear codes.
enum class ValueMap { reflect, shift_and_reflect, shift, exclusive_or, shuffle };

Permutation identity_permutation(std::size_t size) {
  Permutation identity(size);
  std::iota(identity.begin(), identity.end(), 0);
  return identity;
}

Permutation random_values(std::size_t side, ValueMap kind, RandomStream& random) {
  Permutation values = identity_permutation(side);
  const std::size_t amount = random.below(side);
  if (kind == ValueMap::shuffle) {
    random.shuffle(values);
  } else if (kind == ValueMap::exclusive_or && std::has_single_bit(side)) {
    for (std::size_t& value : values) value ^= amount;
  } else if (kind != ValueMap::reflect) {
    for (std::size_t& value : values) value = (value + amount) % side;
  }
  const bool may_reflect = kind == ValueMap::reflect || kind == ValueMap::shift_and_reflect;
  if (may_reflect && random.below(2) == 0) std::ranges::reverse(values);
  return values;
}

Permutation random_automorphism(const Grid& grid, ValueMap kind, bool rook, bool moves_axes,
                                RandomStream& random) {
  Permutation axes = identity_permutation(grid.dimension());
  for (std::size_t last = axes.size(); moves_axes && last > 1; --last) {
    const std::size_t other = random.below(last);
    if (grid.sides()[other] == grid.sides()[last - 1] && grid.wraps(other) == grid.wraps(last - 1))
      std::swap(axes[last - 1], axes[other]);
  }
  Permutation images{0};
  for (const std::size_t axis : axes) {
    const Permutation values = random_values(static_cast<std::size_t>(grid.sides()[axis]),
                                             rook || grid.wraps(axis) ? kind : ValueMap::reflect, random);
    Permutation longer;
    longer.reserve(images.size() * values.size());
    for (const std::size_t image : images) {
      for (const std::size_t value : values)
        longer.push_back(image + value * static_cast<std::size_t>(grid.strides()[axis]));
    }
    images = std::move(longer);
  }
  return images;
}

/// A power with short cycles, which a random permutation seldom has.
Permutation random_power(const Permutation& base, RandomStream& random) {
  const std::size_t start = random.below(base.size());
  std::size_t length = 1;
  for (std::size_t cell = base[start]; cell != start; cell = base[cell]) ++length;
  std::size_t exponent = std::gcd(length, 1 + random.below(length));
  if (exponent == length) exponent = 1;
  Permutation result = identity_permutation(base.size());
  for (Permutation square = base; exponent > 0; exponent /= 2) {
    if (exponent % 2 == 1) {
      for (std::size_t& image : result) image = square[image];
    }
    const Permutation root = square;
    for (std::size_t& image : square) image = root[image];
  }
  return result;
}

/// Joins each cell's orbit with that of its image, and counts the orbits.
std::size_t join_orbits(Permutation& leaders, const Permutation& images) {
  const auto leader_of = [&](std::size_t cell) {
    while (leaders[cell] != cell) cell = leaders[cell] = leaders[leaders[cell]];
    return cell;
  };
  for (std::size_t cell = 0; cell < images.size(); ++cell) {
    const std::size_t one = leader_of(cell);
    const std::size_t other = leader_of(images[cell]);
    leaders[std::max(one, other)] = std::min(one, other);
  }
  std::size_t orbits = 0;
  for (std::size_t cell = 0; cell < images.size(); ++cell) {
    leaders[cell] = leaders[leaders[cell]];
    orbits += leaders[cell] == cell ? 1 : 0;
  }
  return orbits;
}

constexpr std::size_t groups_kept = 12;
/// Attempts run side by side in batches of a size that does not depend on the threads.
constexpr std::size_t attempts_in_batch = 8;
constexpr double ticks_worth_threads = 5e7;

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

std::vector<std::size_t> random_group_orbits(const Grid& grid, const Moves& moves, RandomStream& random,
                                             double& ticks) {
  const bool rook = rook_dimension(moves, grid.board().dimension()).has_value();
  const bool wraps = std::ranges::count(grid.board().wraps(), true) > 0;
  ValueMap kind = wraps ? ValueMap::shift_and_reflect : ValueMap::reflect;
  if (rook) kind = static_cast<ValueMap>(1 + random.below(4));
  const bool only_translates = kind != ValueMap::reflect && random.below(3) == 0;
  if (only_translates && kind != ValueMap::exclusive_or) kind = ValueMap::shift;

  // A local search does best on some tens or hundreds of orbits.
  const auto cells = static_cast<std::size_t>(grid.size());
  const double most = std::min(1500.0, 0.6 * static_cast<double>(cells));
  const double wanted = most * std::pow(std::min(1.0, 30 / most), random.unit());
  Permutation leaders = identity_permutation(cells);
  for (int tries = kind == ValueMap::reflect ? 2 : 16; tries > 0; --tries) {
    ticks += 60 * static_cast<double>(cells) + 3000;
    const bool moves_axes = !only_translates && random.below(4) != 0;
    Permutation joined = leaders;
    const auto orbits = static_cast<double>(
        join_orbits(joined, random_power(random_automorphism(grid, kind, rook, moves_axes, random), random)));
    if (orbits < wanted / 5) continue;
    leaders = std::move(joined);
    if (orbits <= wanted) break;
  }
  return leaders;
}

SymmetricSearch::SymmetricSearch(SearchGoal goal, const AttackGraph& graph, const Problem& problem)
    : dominating_(goal == SearchGoal::dominating),
      draws_groups_((support::symmetric_pieces | support::whole_board).includes(problem.features())),
      graph_(&graph),
      grid_(problem.board),
      moves_(problem.moves) {}

bool SymmetricSearch::is_better(const Vertices& left, const Vertices& right) const {
  if (left.empty() || right.empty()) return !left.empty();
  return dominating_ ? left.size() < right.size() : left.size() > right.size();
}

std::vector<SymmetricSearch::Attempt> SymmetricSearch::plan_attempts(double ticks) {
  if (!draws_groups_) return {{0, ticks}};
  std::vector<Attempt> attempts{{0, ticks / 6}};
  for (const Attempt& earlier : best_groups_)
    attempts.push_back({earlier.group, ticks / 3 / static_cast<double>(best_groups_.size())});
  // Longer searches try more groups, and each for a little longer.
  const double shortest = 4e5 + 2000 * static_cast<double>(graph_->size());
  const double count = std::floor(std::pow(ticks / 2 / shortest, 0.75));
  for (auto left = static_cast<std::size_t>(count); left > 0; --left)
    attempts.push_back({++groups_tried_, ticks / 2 / count});
  return attempts;
}

void SymmetricSearch::make(Attempt& attempt, const Vertices& best, std::size_t enough,
                           const Context& context) const {
  const bool is_trivial = attempt.group == 0;
  RandomStream of_group(attempt.group);
  double spent = 0;
  const Permutation leaders =
      is_trivial ? identity_permutation(graph_->size()) : random_group_orbits(grid_, moves_, of_group, spent);
  RandomStream random(attempt.group, static_cast<std::uint64_t>(attempt.ticks));
  const LocalEffort effort{std::max(attempt.ticks - spent, attempt.ticks / 2), enough};
  // Only the trivial group is sure to map the best placement onto itself.
  attempt.found =
      search_orbits(dominating_, *graph_, leaders, is_trivial ? best : Vertices(), effort, random, context);
}

void SymmetricSearch::improve(Vertices& best, LocalEffort effort, const Context& context) {
  std::vector<Attempt> attempts = plan_attempts(effort.ticks);
  best_groups_.clear();
  const Context workers = effort.ticks < ticks_worth_threads ? context.with_threads(1) : context;
  const auto is_enough = [&] {
    return dominating_ ? best.size() <= effort.enough : best.size() >= effort.enough;
  };
  for (std::span<Attempt> rest = attempts; !rest.empty() && !is_enough();) {
    const std::span<Attempt> batch = rest.first(std::min(rest.size(), attempts_in_batch));
    rest = rest.subspan(batch.size());
    try {
      parallel_for(workers, batch.size(),
                   [&](std::size_t index) { make(batch[index], best, effort.enough, context); });
    } catch (const Interrupted&) {
      // What the batch had found is kept below, before the stop is passed on.
      rest = {};
    }
    for (Attempt& attempt : batch) {
      if (is_better(attempt.found, best)) best = attempt.found;
      if (attempt.group != 0) best_groups_.push_back(std::move(attempt));
    }
    std::ranges::stable_sort(best_groups_, [&](const Attempt& left, const Attempt& right) {
      return is_better(left.found, right.found);
    });
    best_groups_.resize(std::min(best_groups_.size(), groups_kept));
    context.throw_if_stopped();
  }
}

}  // namespace safesquares
