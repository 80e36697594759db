// Builds one Hamiltonian cycle of a large graph:
// 1. Warnsdorff's rule, to go where the fewest moves lead on, covers the vertices with a few paths.
// 2. Alternating paths, as for a matching, give every vertex two edges, so the paths become cycles.
// 3. Edges ab and cd of two cycles are exchanged for ac and bd, which makes them one.
// 4. A cycle that is left gets a random edge to another, step 2 repairs the damage, and step 3 goes on.
#include "puzzles/cycles.hpp"

#include <boost/pending/disjoint_sets.hpp>

#include <cstddef>
#include <limits>
#include <map>
#include <random>
#include <utility>

namespace safesquares {
namespace {

class CycleCover {
 public:
  CycleCover(const Neighbours& graph, const Context& context)
      : graph_(graph),
        context_(context),
        links_(static_cast<std::size_t>(graph.size()), {none, none}),
        seen_(links_.size()),
        came_from_(links_.size()),
        work_left_(std::min<std::int64_t>(100'000, 200 + 400'000'000 / edges()) * edges()) {}

  MergedCycle build(bool bipartite, bool random_ties) && {
    follow_warnsdorff(random_ties);
    for (std::vector<int> short_ones = lacking(); !short_ones.empty(); short_ones = lacking()) {
      for (const int vertex : short_ones) {
        if (work_left_ < 0) return {};
        if (!lacks_edge(vertex) || augment(vertex, {}, std::numeric_limits<std::size_t>::max())) continue;
        // An odd cycle can hide an alternating path from the search.
        if (bipartite) return {{}, true};
        steal_edge(vertex);
      }
    }
    while (work_left_ >= 0) {
      const std::map<std::size_t, Crossing> crossings = merge();
      if (crossings.empty()) return {std::move(links_)};
      for (const auto& [cycle, crossing] : crossings) force_edge(crossing.from, crossing.to);
    }
    return {};
  }

 private:
  static constexpr int none = -1;
  /// A repair that reaches further would break as many cycles as it could join.
  static constexpr std::size_t widest_repair = 300;

  /// Picks one of `among` edges that leave a cycle, all equally likely.
  struct Crossing {
    int from = none;
    int to = none;
    std::size_t among = 0;
  };
  using Cycles = boost::disjoint_sets_with_storage<>;

  std::int64_t edges() const { return static_cast<std::int64_t>(graph_.total_length()); }
  bool lacks_edge(int vertex) const { return links_[vertex][0] == none || links_[vertex][1] == none; }
  bool linked(int a, int b) const { return links_[a][0] == b || links_[a][1] == b; }
  void replace(int vertex, int old, int with) { links_[vertex].at(links_[vertex][0] == old ? 0 : 1) = with; }
  void link(int a, int b) {
    replace(a, none, b);
    replace(b, none, a);
  }
  void unlink(int a, int b) {
    replace(a, b, none);
    replace(b, a, none);
  }
  int random_link(int vertex) { return links_[vertex].at(random_() % 2); }

  std::vector<int> lacking() {
    work_left_ -= graph_.size();
    std::vector<int> found;
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
      if (lacks_edge(vertex)) found.push_back(vertex);
    }
    return found;
  }

  void follow_warnsdorff(bool random_ties) {
    std::vector<int> onward(links_.size());
    for (int vertex = 0; vertex < graph_.size(); ++vertex)
      onward[vertex] = static_cast<int>(graph_[vertex].size());
    const auto is_better = [&](int to, int best) {
      return onward[to] < onward[best] || (random_ties && onward[to] == onward[best] && random_() % 2 == 0);
    };
    ++search_;
    for (int start = 0; start < graph_.size(); ++start) {
      for (int at = start; at != none && seen_[at] != search_;) {
        context_.throw_if_stopped();
        seen_[at] = search_;
        int best = none;
        for (const int to : graph_[at]) {
          --onward[to];
          if (seen_[to] != search_ && (best == none || is_better(to, best))) best = to;
        }
        if (best != none) link(at, best);
        at = best;
      }
    }
  }

  /// Gives `start` and one other vertex an edge more, along a shortest path of edges that are in turn added
  /// and removed. The path avoids `fixed`, and the search stops after `max_visits` vertices.
  bool augment(int start, std::span<const int> fixed, std::size_t max_visits) {
    seen_[start] = ++search_;
    for (const int vertex : fixed) seen_[vertex] = search_;
    queue_.assign(1, start);
    for (std::size_t next = 0; next < std::min(queue_.size(), max_visits); ++next) {
      context_.throw_if_stopped();
      const int from = queue_[next];
      work_left_ -= std::ssize(graph_[from]);
      for (const int to : graph_[from]) {
        if (seen_[to] == search_ || linked(from, to)) continue;
        seen_[to] = search_;
        came_from_[to] = from;
        if (lacks_edge(to)) {
          flip_path(start, to);
          return true;
        }
        for (const int freed : links_[to]) {
          if (std::exchange(seen_[freed], search_) == search_) continue;
          came_from_[freed] = to;
          queue_.push_back(freed);
        }
      }
    }
    return false;
  }

  void flip_path(int start, int end) {
    for (int from = came_from_[end]; from != start; from = came_from_[end]) {
      unlink(from, came_from_[from]);
      link(from, end);
      end = came_from_[from];
    }
    link(start, end);
  }

  void steal_edge(int vertex) {
    const int to = graph_[vertex][random_() % graph_[vertex].size()];
    if (linked(vertex, to)) return;
    if (!lacks_edge(to)) unlink(to, random_link(to));
    link(vertex, to);
  }

  /// Changes nothing if no repair is near.
  void force_edge(int one, int other) {
    if (linked(one, other)) return;
    const int left = random_link(one);
    const int right = random_link(other);
    unlink(one, left);
    unlink(other, right);
    link(one, other);
    if (augment(left, std::array{one, other}, widest_repair)) return;
    unlink(one, other);
    link(one, left);
    link(other, right);
  }

  /// The vertices must lie in different cycles.
  bool exchange_edges(int one, int other) {
    for (const int left : links_[one]) {
      for (const int right : links_[other]) {
        if (!are_adjacent(graph_, left, right)) continue;
        unlink(one, left);
        unlink(other, right);
        link(one, other);
        link(left, right);
        return true;
      }
    }
    return false;
  }

  /// Makes the exchanges that one pass finds, and gives an edge out of each cycle if several are left.
  std::map<std::size_t, Crossing> merge() {
    work_left_ -= 4 * edges();
    Cycles cycles(links_.size());
    for (int vertex = 0; vertex < graph_.size(); ++vertex) {
      for (const int to : links_[vertex]) cycles.union_set(vertex, to);
    }
    const auto for_each_crossing = [&](auto visit) {
      for (int from = 0; from < graph_.size(); ++from) {
        context_.throw_if_stopped();
        for (const int to : graph_[from]) {
          if (cycles.find_set(from) != cycles.find_set(to)) visit(from, to);
        }
      }
    };
    for_each_crossing([&](int from, int to) {
      if (exchange_edges(from, to)) cycles.union_set(from, to);
    });
    std::map<std::size_t, Crossing> crossings;
    for_each_crossing([&](int from, int to) {
      Crossing& crossing = crossings[cycles.find_set(from)];
      if (random_() % ++crossing.among == 0) crossing = {from, to, crossing.among};
    });
    return crossings;
  }

  const Neighbours& graph_;
  const Context& context_;
  CycleLinks links_;
  /// The number of the last search that met each vertex.
  std::vector<std::uint64_t> seen_;
  std::uint64_t search_ = 0;
  std::vector<int> came_from_;
  std::vector<int> queue_;
  /// The work is counted in edges that are looked at, so that the result does not depend on the clock.
  std::int64_t work_left_;
  std::mt19937_64 random_;
};

}  // namespace

MergedCycle merge_cycles(const Neighbours& graph, bool bipartite, const Context& context, bool random_ties) {
  return CycleCover(graph, context).build(bipartite, random_ties);
}

}  // namespace safesquares
