// Several columns of a row round the same number, which may be expensive to enclose.
#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "base/value.hpp"

namespace safesquares {

/// Returns the same value, which is enclosed once at `least` bits, and again only when more are asked for.
/// Only one thread may use it.
inline Real remembered(Real value, Precision least) {
  const auto held = std::make_shared<std::pair<Precision, Interval>>();
  value.enclose = [held, least, inner = std::move(value.enclose)](Precision precision) {
    if (precision > held->first) {
      const Precision bits = held->first == 0 ? std::max(precision, least) : precision + least;
      *held = {bits, inner(bits)};
    }
    return held->second;
  };
  return value;
}

}  // namespace safesquares
