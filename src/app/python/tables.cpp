// Tables and their diagrams, between C++ and Python.
#include <pybind11/stl.h>

#include <algorithm>
#include <array>
#include <iterator>
#include <mutex>
#include <optional>
#include <tuple>
#include <utility>

#include "app/output/diagram.hpp"
#include "app/output/writer.hpp"
#include "app/python/conversions.hpp"
#include "app/python/threads.hpp"
#include "app/queries/prepared_table.hpp"
#include "base/text.hpp"
#include "board/board.hpp"

namespace safesquares::python {
namespace {

/// Keeps a table for Python, which may empty it while an interrupted job still writes to it.
class SharedSink final : public TableSink, public DiagramSink {
 public:
  struct Contents {
    std::vector<std::string> columns;
    std::vector<Row> rows;
    /// Each row has a place in both, and most are empty. A diagram is among the drawings too, as text.
    std::vector<std::string> drawings;
    std::vector<std::shared_ptr<const Diagram>> diagrams;
    std::vector<std::string> notes;
    Outcome outcome = Outcome::undecided;
  };

  void begin(const std::vector<std::string>& columns) override {
    const std::scoped_lock lock(mutex_);
    contents_.columns = columns;
  }
  void row(Row row) override {
    const std::scoped_lock lock(mutex_);
    contents_.rows.push_back(std::move(row));
    contents_.drawings.emplace_back();
    contents_.diagrams.emplace_back();
  }
  void drawing(const std::string& lines) override {
    const std::scoped_lock lock(mutex_);
    if (!contents_.drawings.empty()) contents_.drawings.back() += lines;
  }
  void diagram(std::shared_ptr<const Diagram> board) override {
    drawing(diagram_text(*board));
    const std::scoped_lock lock(mutex_);
    if (!contents_.diagrams.empty()) contents_.diagrams.back() = std::move(board);
  }
  void note(const std::string& message) override {
    const std::scoped_lock lock(mutex_);
    contents_.notes.push_back(message);
  }
  void end(Outcome outcome) override {
    const std::scoped_lock lock(mutex_);
    contents_.outcome = outcome;
  }

  Contents take() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(contents_, {});
  }

 private:
  std::mutex mutex_;
  Contents contents_;
};

/// A field takes the library's own, Python's object, and a place in two tuples.
constexpr double bytes_per_field = sizeof(Field) + 72;

py::list texts_of(const std::vector<std::string>& texts) {
  py::list list;
  for (const std::string_view text : texts) list.append(to_python(text));
  return list;
}

py::tuple take_table(SharedSink& sink) {
  SharedSink::Contents contents = sink.take();
  const Values values;
  py::list rows;
  for (Row& row : contents.rows) {
    py::tuple fields(row.size());
    for (std::size_t column = 0; column < row.size(); ++column) fields[column] = values.from(row[column]);
    rows.append(fields);
    row = {};
    throw_if_interrupted();
  }
  py::list diagrams;
  for (const auto& diagram : contents.diagrams) diagrams.append(diagram ? py::cast(*diagram) : py::none());
  return py::make_tuple(texts_of(contents.columns), rows, texts_of(contents.drawings), diagrams,
                        texts_of(contents.notes), static_cast<int>(contents.outcome));
}

py::str write_table(const std::vector<std::string>& columns, const py::list& rows,
                    const std::vector<std::string>& drawings, const std::string& format) {
  const Values values;
  Table table;
  table.begin(columns);
  for (std::size_t index = 0; index < rows.size(); ++index) {
    Row row;
    for (const py::handle value : rows[index]) row.push_back(values.to_field(value));
    table.row(std::move(row));
    if (!drawings.at(index).empty()) table.drawing(drawings[index]);
    throw_if_interrupted();
  }
  return to_python(std::string_view(to_string(table, parse_format(format))));
}

/// A diagram's kind, sides, parts, removed cells, safe cells and names. Pickles store these, so they never
/// change.
using DiagramState = std::tuple<std::string, Point, std::vector<std::vector<Point>>, std::vector<Point>,
                                std::vector<bool>, std::vector<std::string>>;
/// These are in the order of `Diagram::Kind`.
constexpr std::array<std::string_view, 5> diagram_kinds{"heat map", "placement", "open tour", "closed tour",
                                                        "tiling"};

/// The axes that wrap, from 1, and a tour's steps. Pickles store these too.
using WrappingState = std::pair<std::vector<int>, std::vector<Point>>;

Diagram diagram_from(const DiagramState& state, const WrappingState& wrapping) {
  const auto& [name, sides, parts, holes, safe, names] = state;
  const auto* const kind = std::ranges::find(diagram_kinds, name);
  if (kind == diagram_kinds.end()) throw InputError("unknown kind of diagram " + in_quotes(name));
  std::vector<Cell> removed;
  removed.reserve(holes.size());
  for (const Point& hole : holes) removed.emplace_back(hole.begin(), hole.end());
  const auto& [axes, steps] = wrapping;
  if (std::ranges::any_of(axes, [](int axis) { return axis < 1; }) ||
      std::ranges::any_of(steps, [](const Point& step) { return step.size() != 2; }))
    throw InputError("a diagram's axes count from 1, and its steps have two coordinates");
  const Board box = Board::box({sides.begin(), sides.end()});
  const Board board =
      box.with_wrapping(Wrapping{false, axes}.in_dimension(box.dimension())).without(std::move(removed));
  Diagram diagram{
      static_cast<Diagram::Kind>(kind - diagram_kinds.begin()), Grid(board), {}, safe, names, steps};
  for (const std::vector<Point>& part : parts) {
    diagram.parts.emplace_back();
    for (const Point& coordinates : part) {
      const Cell cell(coordinates.begin(), coordinates.end());
      check_cell(board, cell);
      diagram.parts.back().push_back(diagram.grid.index_of(cell));
    }
  }
  return diagram;
}

DiagramState state_of(const Diagram& diagram) {
  const auto coordinates_of = [&](std::int64_t cell) {
    Point point = diagram.grid.point_at(cell);
    for (std::int64_t& x : point) ++x;
    return point;
  };
  std::vector<std::vector<Point>> parts;
  for (const std::vector<std::int64_t>& part : diagram.parts)
    std::ranges::transform(part, std::back_inserter(parts.emplace_back()), coordinates_of);
  std::vector<Point> holes;
  holes.reserve(diagram.grid.board().holes().size());
  for (const Cell& hole : diagram.grid.board().holes())
    holes.push_back(coordinates_of(diagram.grid.index_of(hole)));
  return {std::string(diagram_kinds.at(static_cast<std::size_t>(diagram.kind))),
          diagram.grid.sides(),
          parts,
          holes,
          diagram.safe,
          diagram.names};
}

WrappingState wrapping_of(const Diagram& diagram) {
  std::vector<int> axes;
  for (std::size_t axis = 0; axis < diagram.grid.dimension(); ++axis) {
    if (diagram.grid.wraps(axis)) axes.push_back(static_cast<int>(axis) + 1);
  }
  return {axes, diagram.steps};
}

}  // namespace

void bind_tables(py::module_& module) {
  using Shared = std::shared_ptr<SharedSink>;
  py::class_<SharedSink, Shared>(module, "Sink")
      .def(py::init<>())
      .def(
          "fill",
          [](const Shared& sink, const PythonRequest& request, const std::optional<std::string>& plot_path) {
            run_interruptibly(
                [=](const Context& context) {
                  keep_table(request, plot_path, *sink, context, bytes_per_field);
                },
                request.caller);
          },
          DelaysExit())
      .def("take", take_table, DelaysExit());
  module.def("write", write_table, DelaysExit());
  py::class_<Diagram>(module, "Diagram")
      .def(py::init(&diagram_from))
      .def("state", state_of)
      .def("wrapping", wrapping_of)
      .def("svg", diagram_svg);
  module.attr("max_diagram_cells") = max_diagram_cells;
}

}  // namespace safesquares::python
