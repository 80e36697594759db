// outputs.txt holds commands, with what release 1.0.0 printed and its exit codes. They show only what the
// manual calls stable, so a difference breaks somebody's script: mend the program, not the sample.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <string>
#include <vector>

#include "support/program.hpp"

namespace safesquares::testing {
namespace {

struct Sample {
  std::string script;
  std::string output = {};
};

std::vector<Sample> read_samples() {
  std::vector<Sample> samples;
  std::ifstream file("tests/compatibility/outputs.txt");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("$ ")) {
      samples.push_back({line.substr(2)});
    } else {
      samples.back().output += line + '\n';
    }
  }
  return samples;
}

TEST(Release1, CommandsPrintTheSameAndStoredFilesStillOpen) {
  const std::vector<Sample> samples = read_samples();
  ASSERT_FALSE(samples.empty());
  for (const Sample& sample : samples) {
    const Workspace here;
    std::filesystem::copy("tests/compatibility/files", here.path());
    const Ran ran = here.run(sample.script);
    const std::string status = ran.exit_code == 0 ? "" : "[exit " + std::to_string(ran.exit_code) + "]\n";
    EXPECT_EQ(ran.out + status, sample.output) << sample.script << '\n' << ran.err;
  }
}

}  // namespace
}  // namespace safesquares::testing
