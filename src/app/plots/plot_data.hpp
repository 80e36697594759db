// What a picture needs of a table's records.
#pragma once

#include <array>
#include <cmath>
#include <limits>
#include <span>
#include <string>
#include <vector>

#include "app/queries/command.hpp"

namespace safesquares {

/// mantissa x 10^exponent, since the values of a table can lie far outside the range of a double.
struct Approximation {
  /// NaN where the field is not a number.
  double mantissa = std::numeric_limits<double>::quiet_NaN();
  double exponent = 0;

  static Approximation of(const Field& field);
  bool known() const { return !std::isnan(mantissa); }
  double value() const { return mantissa == 0 ? 0 : mantissa * std::pow(10, exponent); }
  /// Of the absolute value.
  double log10() const { return std::log10(std::abs(mantissa)) + exponent; }
};

/// What tells one series from another: the column that it shows, and then its question, in the order of a
/// sweep.
enum Label : std::size_t { label_column, label_piece, label_k, label_shape, label_d, label_n, label_p };
inline constexpr std::array<std::string_view, 7> label_columns{"", "piece", "k", "shape", "d", "n", "p"};
using Labels = std::array<std::string, label_columns.size()>;

/// As "line-queen, k = 2, n = 8". Leaves out empty labels, and d = 1 unless `with_usual_density`.
std::string describe(const Labels& labels, bool with_usual_density = false);

/// One column of the records of one question.
struct PlotGroup {
  Labels labels;
  /// What the column measures, in words.
  std::string y_name;
  /// Empty unless the picture names an x that is a number.
  std::vector<Field> xs = {};
  std::vector<Approximation> ys = {};
  /// Of the first record, where they belong to this column. `estimate` is `extrapolated`.
  Approximation standard_error = {};
  Approximation error = {};
  Approximation limit = {};
  Approximation estimate = {};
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
  /// What every title ends with: the model unless it is the paper's, and any cells that were named.
  std::vector<std::string> setting = {};
};

struct PlotData {
  Picture picture;
  TypedOptions typed = {};
  std::vector<PlotGroup> groups = {};

  /// Takes the column `picture.y`.
  void add(const Record& record);
  bool has_numbers() const;
  /// Of each group.
  std::vector<Labels> labels() const;
};

/// Empties the labels on which all agree, and gives those as a title, with the setting.
std::string take_title(std::span<Labels> all, const TypedOptions& typed);

}  // namespace safesquares
