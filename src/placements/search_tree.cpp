#include "placements/search_tree.hpp"

#include <map>

namespace safesquares {
namespace {

/// Keeps whichever set has the first vertex at which the two differ.
void keep_earlier_set(Bits& kept, const Bits& offered) {
  const auto [old_word, new_word] = std::ranges::mismatch(kept, offered);
  if (new_word == offered.end()) return;
  if (kept.empty() || (*new_word >> std::countr_zero(*old_word ^ *new_word) & 1U) != 0) kept = offered;
}

/// The ways to choose whole cycles from the pool, with `pieces` vertices in all.
Integer count_cycle_choices(const SearchSpace& space, const Word* pool, std::size_t pieces) {
  std::map<std::size_t, std::size_t> cycles_by_length;
  SetLoops(space.graph().words).each_member(pool, [&](std::size_t vertex) {
    if (has_bit(space.leaders(), vertex)) ++cycles_by_length[space.cycle_length(vertex)];
  });
  std::map<std::size_t, Integer> ways{{0, 1}};
  for (const auto& [length, cycles] : cycles_by_length) {
    std::map<std::size_t, Integer> more_ways;
    Integer choices = 1;
    for (std::size_t taken = 0; taken <= cycles && taken * length <= pieces; ++taken) {
      for (const auto& [size, count] : ways) {
        if (size + taken * length <= pieces) more_ways[size + taken * length] += count * choices;
      }
      choices = choices * (cycles - taken) / (taken + 1);
    }
    ways = std::move(more_ways);
  }
  return ways[pieces];
}

}  // namespace

void start_search_node(const SearchSpace& space, std::size_t pieces, std::size_t orbit, SearchNode& node) {
  const AttackGraph& graph = space.graph();
  const Orbit first = space.is_whole() ? graph.orbits[orbit] : Orbit{};
  const std::size_t placed = space.is_whole() ? 1 : 0;
  node.is_root = false;
  node.remaining = pieces - placed;
  node.weight = std::max<std::size_t>(first.size(), 1);
  node.chosen_marked = 1;
  node.marked = bit_range(first.begin, first.end, graph.size());
  node.chosen = bit_range(first.begin, first.begin + placed, graph.size());
  node.candidates = bit_range(first.begin + placed, graph.size(), graph.size());
  node.safe = bit_range(0, graph.size(), graph.size());
  if (space.is_whole())
    SetLoops(graph.words).subtract(node.safe.data(), node.safe.data(), graph.row(first.begin));
}

void sort_by_score(std::vector<std::size_t>& vertices, SearchTally& tally) {
  // Vertices and scores are below 2^16, so both fit in one key.
  for (std::size_t& vertex : vertices) vertex |= (most_graph_cells - tally.scores[vertex]) << 16U;
  std::sort(vertices.begin(), vertices.end());
  for (std::size_t& vertex : vertices) vertex &= 0xffffU;
  tally.ticks += 20 * vertices.size();
}

SearchTally::SearchTally(const SearchSpace& space, const std::vector<Integer>& shares)
    : scores(space.graph().size() + 1), histogram(scores), members(scores), space_(&space), shares_(&shares) {
  sets.fill(Bits(space.graph().words));
}

bool SearchTally::count_completions(const SearchNode& node, const Word* pool, std::size_t safe) {
  const SetLoops loops(node.chosen.size());
  const std::size_t size = loops.count(pool);
  if (size < node.remaining) return false;
  ticks += 400;
  Integer counted = 0;
  if (node.remaining == 0) {
    counted = (*shares_)[node.chosen_marked];
  } else if (space_->is_whole()) {
    const std::size_t marked = loops.count_common(pool, node.marked.data());
    for (std::size_t taken = 0; taken <= std::min(marked, node.remaining); ++taken) {
      counted += binomial(marked, taken) * binomial(size - marked, node.remaining - taken) *
                 (*shares_)[node.chosen_marked + taken];
    }
  } else {
    counted = count_cycle_choices(*space_, pool, node.remaining);
  }
  if (counted.is_zero()) return false;
  if (safe > safe_) {
    safe_ = safe;
    shares_counted_ = 0;
    witness_.clear();
  }
  if (safe == safe_) {
    shares_counted_ += counted * node.weight;
    offer_witness(node.chosen, pool, node.remaining);
  }
  return true;
}

void SearchTally::offer_witness(const Bits& chosen, const Word* pool, std::size_t count,
                                std::optional<std::size_t> extra) {
  wants_witness = false;
  if (!space_->is_whole()) return;
  Bits offered = chosen;
  if (extra) set_bit(offered.data(), *extra);
  SetLoops(chosen.size()).all_members(pool, [&](std::size_t vertex) {
    if (count == 0) return false;
    --count;
    set_bit(offered.data(), vertex);
    return true;
  });
  keep_earlier_set(witness_, offered);
}

void SearchTally::add_to(Findings& findings) const {
  if (shares_counted_.is_zero() || safe_ < findings.safe) return;
  if (safe_ > findings.safe) findings = {safe_, 0, {}};
  findings.placements += fraction(shares_counted_, shares_->front());
  keep_earlier_set(findings.witness, witness_);
}

}  // namespace safesquares
