// Properties that are tried on the same random cases in every run, and with every standard library.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <initializer_list>
#include <iterator>
#include <random>

namespace safesquares::testing {

inline std::mt19937 property_random;

/// From `low` up to, but not including, `high`.
inline int any_between(int low, int high) {
  return low + static_cast<int>(property_random() % static_cast<unsigned>(high - low));
}

template <typename Choices>
auto any_among(const Choices& choices) {
  return std::data(choices)[property_random() % std::size(choices)];
}

template <typename Choice>
Choice any_among(std::initializer_list<Choice> choices) {
  return std::data(choices)[property_random() % choices.size()];
}

/// Stops at the first case that fails.
template <typename Property>
void expect_property(int trials, const Property& property) {
  property_random.seed(240904423);
  for (int trial = 0; trial < trials && !::testing::Test::HasFailure(); ++trial) property();
}

}  // namespace safesquares::testing
