// Checks the kind and the words of an error.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace safesquares::testing {

template <typename Kind, typename Step>
::testing::AssertionResult refuses(const Step& step, std::string_view words) {
  try {
    step();
  } catch (const Kind& error) {
    if (std::string_view(error.what()).find(words) != std::string_view::npos)
      return ::testing::AssertionSuccess();
    return ::testing::AssertionFailure() << "the message is: " << error.what();
  }
  return ::testing::AssertionFailure() << "not refused";
}

}  // namespace safesquares::testing
