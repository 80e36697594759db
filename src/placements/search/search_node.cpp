// The parts of a branch-and-bound search that all goals share: its space, its first nodes and its tallies.
#include "placements/search/branch_and_bound.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <span>

#include "base/integers.hpp"
#include "placements/count/classes.hpp"

namespace safesquares {
namespace {

/// Replaces the set of each member of the cycle, in a matrix, by the union of those sets.
void share_union(const Vertices& cycle, Bits& matrix, std::size_t words) {
  const SetLoops loops(words);
  Word* all = &matrix[cycle.front() * words];
  for (const std::size_t member : cycle) loops.unite(all, all, &matrix[member * words]);
  for (const std::size_t member : cycle) loops.copy(&matrix[member * words], all);
}

/// Keeps whichever set has the first vertex at which the two differ.
void keep_earlier_set(Bits& kept, const Bits& offered) {
  const auto [old_word, new_word] = std::ranges::mismatch(kept, offered);
  if (new_word == offered.end()) return;
  if (kept.empty() || (*new_word >> std::countr_zero(*old_word ^ *new_word) & 1U) != 0) kept = offered;
}

/// The ways to choose whole cycles from the pool, with `pieces` vertices in all.
Integer count_cycle_choices(const SearchSpace& space, const Word* pool, std::size_t pieces) {
  std::map<std::size_t, Integer> cycles_by_length;
  SetLoops(space.graph().words).each_member(pool, [&](std::size_t vertex) {
    if (has_bit(space.leaders(), vertex)) ++cycles_by_length[space.cycle_length(vertex)];
  });
  return count_orbit_choices(cycles_by_length, pieces);
}

/// Lists `chosen` with each choice of `more` vertices from the pool.
void list_choices(std::span<const std::size_t> pool, std::size_t more, Vertices& chosen,
                  std::vector<Vertices>& listed) {
  if (more == 0) listed.push_back(chosen);
  for (; more > 0 && pool.size() >= more; pool = pool.subspan(1)) {
    chosen.push_back(pool.front());
    list_choices(pool.subspan(1), more - 1, chosen, listed);
    chosen.pop_back();
  }
}

}  // namespace

SearchSpace::SearchSpace(AttackGraph graph, Grid grid)
    : graph_(std::move(graph)),
      grid_(std::move(grid)),
      next_(graph_.size()),
      lengths_(graph_.size(), 1),
      leaders_(bit_range(0, graph_.size(), graph_.size())),
      peaceful_cycles_(leaders_) {
  std::iota(next_.begin(), next_.end(), 0);
}

SearchSpace SearchSpace::fixed_by(const Symmetry& symmetry, const Context& context) const {
  SearchSpace fixed = *this;
  fixed.whole_ = false;
  fixed.next_ = graph_.images_under(symmetry, grid_);
  for (std::size_t leader = 0; leader < graph_.size(); ++leader) {
    if (!has_bit(fixed.leaders(), leader)) continue;
    context.throw_if_stopped();
    Vertices cycle{leader};
    bool peaceful = true;
    for (std::size_t other = fixed.next_[leader]; other != leader; other = fixed.next_[other]) {
      cycle.push_back(other);
      clear_bit(fixed.leaders_.data(), other);
      peaceful = peaceful && !has_bit(graph_.row(leader), other);
    }
    for (const std::size_t member : cycle) {
      fixed.lengths_[member] = cycle.size();
      if (!peaceful) clear_bit(fixed.peaceful_cycles_.data(), member);
    }
    share_union(cycle, fixed.graph_.rows, graph_.words);
    if (!graph_.columns.empty()) share_union(cycle, fixed.graph_.columns, graph_.words);
  }
  return fixed;
}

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
  for (std::size_t& vertex : vertices) vertex |= (max_graph_cells - tally.scores[vertex]) << 16U;
  std::sort(vertices.begin(), vertices.end());
  for (std::size_t& vertex : vertices) vertex &= 0xffffU;
  tally.ticks += 20 * vertices.size();
}

SearchTally::SearchTally(const SearchSpace& space, SearchTarget target, const std::vector<Integer>& shares)
    : scores(space.graph().size() + 1),
      histogram(scores),
      members(scores),
      space_(&space),
      target_(target),
      shares_(&shares) {
  sets.fill(Bits(space.graph().words));
}

Integer SearchTally::count_choices(const SearchNode& node, const Word* pool) const {
  const SetLoops loops(node.chosen.size());
  if (node.remaining == 0) return (*shares_)[node.chosen_marked];
  if (!space_->is_whole()) {
    return target_.any_number ? Integer(1) << loops.count_common(pool, space_->leaders())
                              : count_cycle_choices(*space_, pool, node.remaining);
  }
  const std::size_t marked = loops.count_common(pool, node.marked.data());
  const std::size_t others = loops.count(pool) - marked;
  Integer counted = 0;
  for (std::size_t taken = 0; taken <= std::min(marked, node.remaining); ++taken) {
    const Integer rest = target_.any_number ? Integer(1) << others : binomial(others, node.remaining - taken);
    counted += binomial(marked, taken) * rest * (*shares_)[node.chosen_marked + taken];
  }
  return counted;
}

bool SearchTally::count_completions(const SearchNode& node, const Word* pool, std::size_t safe) {
  const std::size_t size = SetLoops(node.chosen.size()).count(pool);
  if (size < node.remaining && !target_.any_number) return false;
  ticks += target_.any_number ? 2000 : 400 + (space_->is_whole() ? 0 : 1000 * node.remaining);
  const Integer counted = count_choices(node, pool);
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
  if (target_.mode == SearchMode::list) {
    Vertices chosen = members_of(node.chosen);
    const Vertices free = members_of({pool, node.chosen.size()});
    const std::size_t before = listed_.size();
    for (std::size_t more = target_.any_number ? 0 : node.remaining; more <= std::min(size, node.remaining);
         ++more) {
      list_choices(free, more, chosen, listed_);
    }
    ticks += 200 * (listed_.size() - before);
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

void SearchTally::add_to(SearchFindings& findings) {
  if (shares_counted_.is_zero() || safe_ < findings.safe) return;
  if (safe_ > findings.safe) findings = {safe_, 0, {}, {}};
  findings.placements += fraction(shares_counted_, shares_->front());
  keep_earlier_set(findings.witness, witness_);
  std::ranges::move(listed_, std::back_inserter(findings.listed));
}

}  // namespace safesquares
