// What a picture needs of a table's records, the axes that show those values, and the kinds of picture.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/plots/gnuplot.hpp"
#include "app/queries/command.hpp"

namespace safesquares {

/// mantissa x 10^exponent, since the values of a table can lie far outside the range of a double.
struct Approximation {
  /// The mantissa is NaN where the field is not a number.
  double mantissa = std::numeric_limits<double>::quiet_NaN();
  double exponent = 0;

  static Approximation of(const Field& field);
  bool known() const { return !std::isnan(mantissa); }
  double value() const { return mantissa == 0 ? 0 : mantissa * std::pow(10, exponent); }
  /// Gives the logarithm of the absolute value.
  double log10() const { return std::log10(std::abs(mantissa)) + exponent; }
};

/// What tells one series from another: the column that it shows, and then its question, in the order of a
/// parameter grid.
enum Label : std::size_t {
  label_column,
  label_piece,
  label_k,
  label_shape,
  label_d,
  label_n,
  label_p,
  label_attacked,
  label_order
};
inline constexpr std::array<std::string_view, 9> label_columns{"",  "piece", "k",        "shape", "d",
                                                               "n", "p",     "attacked", "order"};
using Labels = std::array<std::string, label_columns.size()>;

/// Spells labels as "line-queen, k = 2, n = 8". Leaves out empty labels, and d = 1 unless
/// `with_usual_density`.
std::string describe(const Labels& labels, bool with_usual_density = false);

/// One column of the records of one question.
struct PlotGroup {
  Labels labels;
  /// What the column measures, in words.
  std::string y_name;
  /// Each y is the sum of a distribution up to its x.
  bool cumulative = false;
  /// There are xs only where the picture names an x that is a number.
  std::vector<Field> xs = {};
  std::vector<Approximation> ys = {};
  /// These come from the first record, where they belong to this column. `estimate` is its `extrapolated`.
  Approximation standard_error = {};
  Approximation error = {};
  Approximation limit = {};
  Approximation estimate = {};
  /// A picture of boards has one for each group.
  std::shared_ptr<const Diagram> diagram = {};
  /// The cell of the one piece whose attacks are drawn.
  std::string from = {};
  /// Lines under a board's title.
  std::vector<std::string> remarks = {};
};

/// The options that may use n and k, as they were typed. A line joins rows in which their values differ.
struct TypedOptions {
  /// The items of `-p`, which name the lines that they make.
  std::vector<std::string> p = {};
  std::string army = {};
  /// What every title ends with: the model unless it is the paper's, any cells that were named, and any
  /// condition.
  std::vector<std::string> setting = {};
  /// Whether a distribution is drawn with the normal law that has its mean and variance.
  bool normal_curve = false;
};

struct PlotData {
  Picture picture;
  TypedOptions typed = {};
  std::vector<PlotGroup> groups = {};

  /// Takes the column `picture.y`.
  void add(const Record& record);
  bool has_numbers() const;
  /// Gives the labels of each group.
  std::vector<Labels> labels() const;
};

/// Empties the labels on which all agree, and gives those as a title, with the setting.
std::string take_title(std::span<Labels> all, const TypedOptions& typed);

class Axis {
 public:
  enum class Scale {
    linear,
    from_zero,
    logarithmic,
    suited,  ///< Logarithmic if the values are positive, and crowd at the low end of a wide range.
  };

  /// Values too large or too small for a double are shown by their logarithms, whatever the scale.
  Axis(std::string name, std::span<const Approximation> values, Scale scale);
  /// Makes an axis for exact values, which may be boxes, or too close together for doubles. Gives their
  /// places too.
  static Axis of_fields(std::string name, std::span<const Field> fields, Scale scale,
                        std::vector<double>& places);

  /// Gives NaN for what the axis cannot show, which gnuplot leaves out.
  double place(const Approximation& value) const;
  /// Keeps this much room beyond the least and the greatest value.
  void pad(double room) { room_ = room; }
  /// `letter` is "x", "y" or "cb".
  std::string commands(std::string_view letter) const;
  double min() const { return min_; }
  double max() const { return max_; }

 private:
  std::string name_;
  bool logarithmic_ = false;
  bool as_exponents_ = false;
  bool from_zero_ = false;
  bool whole_ = true;
  double min_ = 0;
  double max_ = 0;
  double room_ = 0;
  /// Names for the places 0, 1, ...
  std::vector<std::string> categories_;
};

/// Okabe and Ito's colours stay apart under every common colour blindness.
inline constexpr std::array<std::string_view, 7> series_colours{"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                                "#e69f00", "#56b4e9", "#000000"};

/// Draws lines, and for `converge` a second panel with the errors.
Figure line_figure(const PlotData& data);
/// Draws a panel of bars for each question.
Figure bar_figure(const PlotData& data);
/// Draws the diagram of each group, as a block with a panel for each slice.
Figure board_figure(const PlotData& data);

}  // namespace safesquares
