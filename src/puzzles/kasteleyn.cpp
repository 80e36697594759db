// Kasteleyn's theorem: direct the edges of a plane graph so that an odd number runs clockwise round each face
// but one. The perfect matchings then all have one sign in the Pfaffian of its skew adjacency matrix.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

#include <algorithm>
#include <map>
#include <utility>

#include "puzzles/exact_cover.hpp"
#include "puzzles/pfaffian.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

struct WeightedGraph {
  int vertices = 0;
  std::vector<SkewEntry> edges = {};
};

/// A domino that a symmetry turns round is an option of one item. Such items lie in a row along the edge of
/// the folded board, where each is joined to a triangle, and each triangle to the next. One or three
/// corners of a triangle are matched outside it, so the chain takes any of those items in exactly one way,
/// if their number has the parity that a cover needs.
WeightedGraph matching_graph(const ExactCover& cover) {
  std::vector<bool> may_stay_single(static_cast<std::size_t>(cover.items));
  for (int option = 0; option < cover.options.size(); ++option) {
    if (cover.options[option].size() == 1) may_stay_single[cover.options[option][0]] = true;
  }
  WeightedGraph graph;
  std::map<std::pair<int, int>, int> weights;
  std::vector<int> vertex_of;
  int chain_end = -1;
  for (const bool single : may_stay_single) {
    const int at = vertex_of.emplace_back(graph.vertices++);
    if (!single) continue;
    if (chain_end >= 0) weights[{chain_end, at + 2}] = 1;
    for (const auto& [from, to] : {std::pair{0, 1}, {1, 2}, {1, 3}, {2, 3}})
      weights[{at + from, at + to}] = 1;
    chain_end = at + 3;
    graph.vertices += 3;
  }
  // A vertex that evens the total follows the chain's end, to keep the band narrow.
  const bool evened = chain_end >= 0 && graph.vertices % 2 != 0;
  for (int option = 0; option < cover.options.size(); ++option) {
    const std::span<const int> items = cover.options[option];
    if (items.size() == 2) ++weights[{vertex_of[items[0]], vertex_of[items[1]]}];
  }
  const auto moved = [&](int vertex) { return evened && vertex > chain_end ? vertex + 1 : vertex; };
  for (const auto& [ends, weight] : weights)
    graph.edges.push_back({moved(ends.first), moved(ends.second), weight});
  if (evened) {
    graph.edges.push_back({chain_end, chain_end + 1, 1});
    ++graph.vertices;
  }
  return graph;
}

/// Edge e has the side 2e from its row to its column, and 2e + 1 back. Gives the sides round each face.
NumberLists faces_of(const WeightedGraph& graph) {
  using Plane = boost::adjacency_list<boost::vecS, boost::vecS, boost::undirectedS, boost::no_property,
                                      boost::property<boost::edge_index_t, int>>;
  Plane plane(static_cast<std::size_t>(graph.vertices));
  for (int edge = 0; edge < std::ssize(graph.edges); ++edge)
    boost::add_edge(graph.edges[edge].row, graph.edges[edge].column, edge, plane);
  std::vector<std::vector<Plane::edge_descriptor>> around(static_cast<std::size_t>(graph.vertices));
  const bool planar = boost::boyer_myrvold_planarity_test(
      boost::boyer_myrvold_params::graph = plane, boost::boyer_myrvold_params::embedding = around.data());
  if (!planar) throw InternalError("the graph of the dominoes is not planar");

  std::vector<int> next(2 * graph.edges.size());
  for (int vertex = 0; vertex < graph.vertices; ++vertex) {
    const auto& edges = around[vertex];
    const auto leaving = [&](std::size_t place) {
      const int edge = boost::get(boost::edge_index, plane, edges[place % edges.size()]);
      return 2 * edge + (graph.edges[edge].row == vertex ? 0 : 1);
    };
    for (std::size_t place = 0; place < edges.size(); ++place) next[leaving(place) ^ 1] = leaving(place + 1);
  }
  NumberLists faces;
  for (int first = 0; first < std::ssize(next); ++first) {
    std::vector<int> face;
    for (int side = first; next[side] >= 0; side = std::exchange(next[side], -1)) face.push_back(side);
    if (!face.empty()) faces.add(face);
  }
  return faces;
}

/// Along a tree of faces, from the leaves in: each face turns the edge to its parent if it needs to.
void direct_edges(WeightedGraph& graph) {
  const NumberLists faces = faces_of(graph);
  const NumberLists face_of = faces.transposed(2 * static_cast<int>(graph.edges.size()));
  std::vector<bool> met(static_cast<std::size_t>(faces.size()));
  std::vector<std::pair<int, int>> tree;  // a face, and its side towards its parent
  for (int root = 0; root < faces.size(); ++root) {
    if (met[root]) continue;
    met[root] = true;
    tree.emplace_back(root, -1);
    for (std::size_t next = tree.size() - 1; next < tree.size(); ++next) {
      for (const int side : faces[tree[next].first]) {
        const int beyond = face_of[side ^ 1][0];
        if (!met[beyond]) tree.emplace_back(beyond, side ^ 1);
        met[beyond] = true;
      }
    }
  }
  std::ranges::reverse(tree);
  for (const auto& [face, to_parent] : tree) {
    const auto agrees = [&](int side) { return (graph.edges[side / 2].value > 0) == (side % 2 == 0); };
    if (to_parent >= 0 && std::ranges::count_if(faces[face], agrees) % 2 == 0)
      graph.edges[to_parent / 2].value *= -1;
  }
}

}  // namespace

Integer count_planar_matchings(const ExactCover& cover, const Context& context) {
  WeightedGraph graph = matching_graph(cover);
  if (!graph.edges.empty()) direct_edges(graph);
  return abs(band_pfaffian(graph.vertices, graph.edges, context));
}

}  // namespace safesquares
