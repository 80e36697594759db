// RapidCheck with a fixed seed, so that every run tries the same cases.
#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <sstream>

namespace safesquares::testing {

template <typename Property>
void expect_property(int trials, const Property& property) {
  rc::detail::TestParams params;
  params.seed = 240904423;
  params.maxSuccess = trials;
  const rc::detail::TestResult result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

}  // namespace safesquares::testing
