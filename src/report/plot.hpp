// `--plot`: gathers a table's records as they come, and then draws them.
#pragma once

#include <string>

#include "queries/prepared_table.hpp"
#include "report/gnuplot.hpp"
#include "report/plot_data.hpp"

namespace safesquares {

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
  PlotData data_;
};

/// Picks the figure by the kind of picture.
Figure figure_of(const PlotData& data);

}  // namespace safesquares
