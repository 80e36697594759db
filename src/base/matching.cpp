#include "base/matching.hpp"

#include <cstddef>
#include <iterator>
#include <numeric>

namespace safesquares {
namespace {

/// It starts from a greedy matching, and grows by augmenting paths.
class AugmentedMatching {
 public:
  static constexpr int none = -1;

  AugmentedMatching(std::size_t vertices, std::span<const MatchingEdge> edges)
      : edges_(edges),
        starts_(vertices + 1),
        incident_(2 * edges.size()),
        chosen_(vertices, none),
        reached_by_(vertices, none) {
    for (int edge = 0; edge < std::ssize(edges); ++edge) {
      if (edge_at(edges[edge][0]) == none && edge_at(edges[edge][1]) == none) choose(edge);
      for (const int vertex : edges[edge]) ++starts_[vertex];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (auto edge = static_cast<int>(edges.size()); edge-- > 0;) {
      for (const int vertex : edges[edge]) incident_[--starts_[vertex]] = edge;
    }
  }

  int edge_at(int vertex) const { return chosen_[vertex]; }
  int partner(int vertex) const { return edge_at(vertex) == none ? none : across(edge_at(vertex), vertex); }
  /// Whether a search that failed has come to this vertex from the other colour.
  bool is_dead_end(int vertex) const { return reached_by_[vertex] != none; }

  /// Matches an unmatched vertex by a shortest augmenting path, and says whether there is one. A search that
  /// fails leaves its marks, as no later path can pass through the vertices that it has reached.
  bool augment(int start, const Context& context) {
    std::vector<int> reached;
    for (std::size_t next = 0; next <= reached.size(); ++next) {
      context.throw_if_stopped();
      const int from = next == 0 ? start : partner(reached[next - 1]);
      for (std::size_t index = starts_[from]; index < starts_[from + 1]; ++index) {
        const int to = across(incident_[index], from);
        if (reached_by_[to] != none) continue;
        reached_by_[to] = incident_[index];
        reached.push_back(to);
        if (edge_at(to) != none) continue;
        flip_path_to(to);
        for (const int vertex : reached) reached_by_[vertex] = none;
        return true;
      }
    }
    return false;
  }

 private:
  int across(int edge, int vertex) const { return edges_[edge][edges_[edge][0] == vertex ? 1 : 0]; }
  void choose(int edge) { chosen_[edges_[edge][0]] = chosen_[edges_[edge][1]] = edge; }
  void flip_path_to(int end) {
    while (end != none) {
      const int edge = reached_by_[end];
      end = partner(across(edge, end));
      choose(edge);
    }
  }

  std::span<const MatchingEdge> edges_;
  /// The edges at vertex v stand in `incident_` from starts_[v] to starts_[v + 1], in ascending order.
  std::vector<std::size_t> starts_;
  std::vector<int> incident_;
  /// These hold an edge, or `none`, for each vertex.
  std::vector<int> chosen_;
  std::vector<int> reached_by_;
};

}  // namespace

std::optional<std::vector<int>> perfect_matching(int vertices, std::span<const MatchingEdge> edges,
                                                 const Context& context) {
  AugmentedMatching matching(static_cast<std::size_t>(vertices), edges);
  for (int vertex = 0; vertex < vertices; ++vertex) {
    if (matching.edge_at(vertex) == AugmentedMatching::none && !matching.augment(vertex, context))
      return std::nullopt;
  }
  std::vector<int> chosen;
  for (int vertex = 0; vertex < vertices; ++vertex) {
    if (edges[matching.edge_at(vertex)][0] == vertex) chosen.push_back(matching.edge_at(vertex));
  }
  return chosen;
}

std::vector<bool> largest_independent_set(const std::vector<bool>& has_first_colour,
                                          std::span<const MatchingEdge> edges, const Context& context) {
  AugmentedMatching matching(has_first_colour.size(), edges);
  for (int vertex = 0; vertex < std::ssize(has_first_colour); ++vertex) {
    if (has_first_colour[vertex] && matching.edge_at(vertex) == AugmentedMatching::none)
      matching.augment(vertex, context);
  }
  // The set has what the failed searches reached of the first colour, and what they missed of the second.
  std::vector<bool> is_member(has_first_colour.size());
  for (int vertex = 0; vertex < std::ssize(has_first_colour); ++vertex) {
    const int partner = matching.partner(vertex);
    is_member[vertex] = has_first_colour[vertex]
                            ? partner == AugmentedMatching::none || matching.is_dead_end(partner)
                            : !matching.is_dead_end(vertex);
  }
  return is_member;
}

}  // namespace safesquares
