// Kasteleyn's theorem: direct the edges of a plane graph so that an odd number runs clockwise round each face
// but one. The perfect matchings then all have one sign in the Pfaffian of its skew adjacency matrix.
#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/boyer_myrvold_planar_test.hpp>

#include <algorithm>
#include <array>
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
/// the folded board, and on a cylinder in a second row along the seam. Each is joined to a triangle, and each
/// triangle to the next of its row. One or three corners of a triangle are matched outside it, so a chain
/// takes any of its items in exactly one way, if their number has a certain parity. One more vertex at its
/// end changes that parity. The seam's chain has one if `flips_seam`, and the other if a cover needs that.
WeightedGraph matching_graph(const ExactCover& cover, bool flips_seam) {
  std::vector<bool> may_stay_single(static_cast<std::size_t>(cover.items));
  std::array<int, 2> last_single{-1, -1};
  const auto row_of = [&](int item) { return !cover.on_seam.empty() && cover.on_seam[item] ? 1U : 0U; };
  for (int option = 0; option < cover.options.size(); ++option) {
    const int item = cover.options[option][0];
    if (cover.options[option].size() > 1) continue;
    may_stay_single[item] = true;
    last_single.at(row_of(item)) = item;
  }
  // A lone vertex leaves no cover.
  if (flips_seam && last_single[1] < 0) return {1};
  const bool odd = (cover.items + std::ranges::count(may_stay_single, true)) % 2 != 0;
  const std::array flips{odd != flips_seam, flips_seam};

  WeightedGraph graph;
  std::map<std::pair<int, int>, int> weights;
  std::vector<int> vertex_of;
  std::array<int, 2> chain_ends{-1, -1};
  for (int item = 0; item < cover.items; ++item) {
    const int at = vertex_of.emplace_back(graph.vertices++);
    if (!may_stay_single[item]) continue;
    int& chain_end = chain_ends.at(row_of(item));
    if (chain_end >= 0) weights[{chain_end, at + 2}] = 1;
    for (const auto& [from, to] : {std::pair{0, 1}, {1, 2}, {1, 3}, {2, 3}})
      weights[{at + from, at + to}] = 1;
    chain_end = at + 3;
    graph.vertices += 3;
    if (item == last_single.at(row_of(item)) && flips.at(row_of(item)))
      weights[{chain_end, graph.vertices++}] = 1;
  }
  for (int option = 0; option < cover.options.size(); ++option) {
    const std::span<const int> items = cover.options[option];
    if (items.size() == 2) ++weights[{vertex_of[items[0]], vertex_of[items[1]]}];
  }
  for (const auto& [ends, weight] : weights) graph.edges.push_back({ends.first, ends.second, weight});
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
  Integer covers = 0;
  for (const bool flips_seam : {false, true}) {
    WeightedGraph graph = matching_graph(cover, flips_seam);
    if (graph.vertices % 2 != 0) continue;
    if (!graph.edges.empty()) direct_edges(graph);
    covers += abs(band_pfaffian(graph.vertices, graph.edges, context));
  }
  return covers;
}

}  // namespace safesquares
