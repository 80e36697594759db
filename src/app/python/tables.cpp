#include "app/python/tables.hpp"

#include <pybind11/stl.h>

#include <mutex>
#include <optional>
#include <utility>

#include "app/plots/plot.hpp"
#include "app/python/conversions.hpp"
#include "app/python/interruptible.hpp"
#include "app/python/shutdown.hpp"
#include "app/queries/memory_limit.hpp"
#include "safesquares/report.hpp"

namespace safesquares::python {
namespace {

/// May be emptied while an interrupted job still writes to it.
class SharedSink final : public TableSink {
 public:
  struct Contents {
    std::vector<std::string> columns;
    std::vector<Row> rows;
    /// One for each row; most are empty.
    std::vector<std::string> drawings;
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
  }
  void drawing(const std::string& lines) override {
    const std::scoped_lock lock(mutex_);
    if (!contents_.drawings.empty()) contents_.drawings.back() += lines;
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

void fill_sink(SharedSink& sink, const Request& request, const std::optional<std::string>& plot_path,
               const Context& context) {
  // The library's field, Python's object, and a place in two tuples.
  constexpr double bytes_per_field = sizeof(Field) + 72;
  PreparedTable table(request, context, /*drawn=*/plot_path.has_value());
  MemoryLimit limited(table, sink, bytes_per_field);
  if (plot_path) {
    Plot(request, table, *plot_path, context).run(table, limited);
  } else {
    table.run(limited);
  }
}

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
  return py::make_tuple(texts_of(contents.columns), rows, texts_of(contents.drawings),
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

}  // namespace

void bind_tables(py::module_& module) {
  using Shared = std::shared_ptr<SharedSink>;
  py::class_<SharedSink, Shared>(module, "Sink")
      .def(py::init<>())
      .def(
          "fill",
          [](const Shared& sink, const PythonRequest& request, const std::optional<std::string>& plot_path) {
            run_interruptibly([=](const Context& context) { fill_sink(*sink, request, plot_path, context); },
                              request.caller);
          },
          DelaysExit())
      .def("take", take_table, DelaysExit());
  module.def("write", write_table, DelaysExit());
}

}  // namespace safesquares::python
