#include "report/plot.hpp"

#include "core/text.hpp"
#include "expression/range.hpp"
#include "report/figures.hpp"
#include "report/files.hpp"
#include "safesquares/report.hpp"

namespace safesquares {

Plot::Plot(const Request& request, const PreparedTable& table, std::string path, Context context)
    : path_(std::move(path)),
      format_(image_format_of_file(path_)),
      context_(std::move(context)),
      data_{table.picture()} {
  if (const auto p = request.options().find("p"); p != request.options().end())
    for (const std::string_view item : split_outside_brackets(p->second, ","))
      data_.typed_p.emplace_back(trim(item));
  check_writable(path_);
  check_gnuplot(format_, context_);
}

Outcome Plot::run(PreparedTable& table, TableSink& sink) {
  const Outcome outcome = table.run(sink, [this](const Record& record) { data_.add(record); });
  const std::string image = render(figure_of(data_), format_, context_);
  Replacement file(path_);
  std::string_view bytes = image;
  write_bytes(file.descriptor(), bytes, path_);
  file.commit();
  return outcome;
}

Figure figure_of(const PlotData& data) {
  if (data.groups.empty()) throw InputError("the table has no rows to draw; leave --plot out");
  if (data.picture.kind == Picture::Kind::bars) return bar_figure(data);
  return data.picture.x == "cell" ? board_figure(data) : line_figure(data);
}

Table plot(const Request& request, const std::string& path, const Context& context) {
  PreparedTable prepared(request, context, /*drawn=*/true);
  Table table;
  Plot(request, prepared, path, context).run(prepared, table);
  return table;
}

}  // namespace safesquares
