#include <cstddef>
#include <cstdint>
#include <string_view>

#include "fuzz/watchdog.hpp"
#include "safesquares/board.hpp"
#include "support/expression_invariants.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static safesquares::testing::Watchdog watchdog;
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  watchdog.run([&](const auto& context) {
    safesquares::testing::check_expression_invariants(input, context);
    safesquares::testing::allow_refusal([&] { safesquares::Board::cube(3).where(input, context); });
  });
  return 0;
}
