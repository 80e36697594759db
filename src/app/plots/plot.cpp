#include "app/plots/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <initializer_list>

#include "app/plots/figures.hpp"
#include "app/queries/command.hpp"
#include "base/files.hpp"
#include "base/text.hpp"
#include "language/range.hpp"

namespace safesquares {
namespace {

bool is_among(std::string_view column, std::initializer_list<std::string_view> columns) {
  return std::ranges::find(columns, column) != columns.end();
}

/// Gives the picked columns that hold answers, each number once.
std::vector<std::string_view> value_columns(const std::vector<std::string>& picked, const Picture& usual) {
  std::vector<std::string_view> columns;
  for (std::string_view column : picked) {
    if (is_among(column, {usual.x, "k", "d", "n", "p", "attacked", "order", "trials", "seed"})) continue;
    if (column == "standard_error" && std::ranges::count(picked, "mean") > 0) continue;  // the error bars
    if (is_among(column, {"exact", "decimal"})) column = usual.y;
    if (std::ranges::count(columns, column) == 0) columns.push_back(column);
  }
  return columns;
}

TypedOptions typed_options(const Request& request, const Picture& picture) {
  const Command command = find_command(request.command());
  const Arguments arguments(request, command);
  if (!has_option(command, "wrap")) return {};
  const ParameterLists lists = command.positionals.ends_with("PIECE")
                                   ? lists_of(arguments, {}, split(command.positionals, ' ').size() - 1)
                                   : with_options({}, arguments, {});
  TypedOptions typed{.army = army_name(lists.army, nullptr), .normal_curve = arguments.has("normal")};
  if (arguments.has("p")) {
    for (const std::string_view item : split_outside_brackets(arguments.text("p"), ","))
      typed.p.emplace_back(trim(item));
  }
  const std::string model =
      full_model_name(lists.model, lists.wrapping, lists.blocking, lists.coin ? lists.coin->str() : "");
  if (model != "paper") typed.setting.push_back(model);
  // A board's picture shows the cells themselves.
  for (const std::string_view option : {"cell", "from", "without", "where"}) {
    if (picture.x != "cell" && arguments.has(option))
      typed.setting.push_back(fmt::format("{} {}", option, trim(arguments.text(option))));
  }
  return typed;
}

Figure figure_of(const PlotData& data) {
  if (data.groups.empty())
    throw InputError(data.picture.kind == Picture::Kind::puzzle
                         ? "there is no witness to draw; leave --plot out"
                         : "the table has nothing to draw; leave --plot out");
  if (data.picture.kind == Picture::Kind::bars) return bar_figure(data);
  return data.picture.x == "cell" ? board_figure(data) : line_figure(data);
}

}  // namespace

FigureBuilder::FigureBuilder(const Request& request, const PreparedTable& table)
    : usual_{table.picture(), typed_options(request, table.picture())} {
  const bool converges = usual_.picture.kind == Picture::Kind::convergence;
  if (converges) usual_.picture.y = "decimal";
  if (!request.options().contains("columns") || usual_.picture.shows_witness()) return;
  for (const std::string_view column : value_columns(table.columns(), usual_.picture)) {
    Picture& picture = picked_.emplace_back(usual_).picture;
    picture.y = column;
    if (converges) picture.kind = Picture::Kind::lines;
  }
}

void FigureBuilder::add(const Record& record) {
  usual_.add(record);
  for (PlotData& column : picked_) column.add(record);
}

Figure FigureBuilder::figure() && {
  std::erase_if(picked_, [](const PlotData& column) { return !column.has_numbers(); });
  const auto is_in_usual_picture = [&](const PlotData& column) {
    return column.picture.y == usual_.picture.y || (usual_.picture.kind == Picture::Kind::convergence &&
                                                    is_among(column.picture.y, {"limit", "error"}));
  };
  if (std::ranges::all_of(picked_, is_in_usual_picture)) return figure_of(usual_);
  PlotData all{picked_.front().picture, usual_.typed};
  for (PlotData& column : picked_) {
    for (PlotGroup& group : column.groups) {
      if (picked_.size() > 1 && all.picture.kind == Picture::Kind::lines)
        group.labels[label_column] = group.y_name;
      all.groups.push_back(std::move(group));
    }
  }
  return figure_of(all);
}

Plot::Plot(const Request& request, const PreparedTable& table, std::string path, Context context)
    : path_(std::move(path)),
      format_(image_format_of_file(path_)),
      context_(std::move(context)),
      figure_(request, table) {
  check_writable(path_);
  check_gnuplot(format_, context_);
}

Outcome Plot::run(PreparedTable& table, TableSink& sink) {
  const Outcome outcome = table.run(sink, [this](const Record& record) { figure_.add(record); });
  if (outcome == Outcome::undecided && figure_.empty()) {
    sink.note(fmt::format("no row has a placement to draw yet, so {} is not written", in_quotes(path_)));
    return outcome;
  }
  const std::string image = render(std::move(figure_).figure(), format_, context_);
  std::filesystem::path path = path_;
  // A picture of an unfinished table never replaces a file.
  if (std::error_code error; table.is_unfinished() && std::filesystem::is_regular_file(path, error)) {
    path.replace_extension(".partial" + path.extension().string());
    sink.note("a row is unproven, so the picture goes to " + in_quotes(path.string()));
  }
  Replacement file(path.string());
  std::string_view bytes = image;
  write_bytes(file.descriptor(), bytes, path.string());
  file.commit();
  return outcome;
}

}  // namespace safesquares
