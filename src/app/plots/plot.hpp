// `--plot`: gathers a table's records as they come, and then draws them.
#pragma once

#include <string>
#include <vector>

#include "app/plots/figures.hpp"
#include "app/plots/gnuplot.hpp"
#include "app/queries/prepared_table.hpp"

namespace safesquares {

/// Gathers the command's usual picture, or the columns of numbers that `--columns` picked instead.
/// The table must outlive it.
class FigureBuilder {
 public:
  FigureBuilder(const Request& request, const PreparedTable& table);

  void add(const Record& record);
  bool empty() const { return usual_.groups.empty(); }
  Figure figure() &&;

 private:
  PlotData usual_;
  /// Each picked column that may hold values has its own data.
  std::vector<PlotData> picked_;
};

class Plot {
 public:
  /// Checks all that can be checked before the work starts: the name, the folder, and gnuplot.
  Plot(const Request& request, const PreparedTable& table, std::string path, Context context);

  /// Runs the table into the sink, then draws it. An existing file is replaced only by a whole picture.
  Outcome run(PreparedTable& table, TableSink& sink);

 private:
  std::string path_;
  ImageFormat format_;
  Context context_;
  FigureBuilder figure_;
};

}  // namespace safesquares
