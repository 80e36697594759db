// The scale and range of one axis of a chart.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "app/plots/plot_data.hpp"

namespace safesquares {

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
  /// For exact values, which may be boxes, or too close together for doubles. Gives their places too.
  static Axis of_fields(std::string name, std::span<const Field> fields, Scale scale,
                        std::vector<double>& places);

  /// NaN for what the axis cannot show, which gnuplot leaves out.
  double place(const Approximation& value) const;
  /// Keeps this much room beyond the least and the greatest value.
  void pad(double room);
  /// `letter` is "x", "y" or "cb".
  std::string commands(std::string_view letter) const;
  double least() const { return least_; }
  double most() const { return most_; }

 private:
  std::string name_;
  bool logarithmic_ = false;
  bool as_exponents_ = false;
  bool from_zero_ = false;
  bool whole_ = true;
  double least_ = 0;
  double most_ = 0;
  double room_ = 0;
  /// Names for the places 0, 1, ...
  std::vector<std::string> categories_;
};

}  // namespace safesquares
