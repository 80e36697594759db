// A release's outputs.txt holds commands, with what it printed and its exit codes. They show only what the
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

std::vector<Sample> read_samples(const std::filesystem::path& release) {
  std::vector<Sample> samples;
  std::ifstream file(release / "outputs.txt");
  for (std::string line; std::getline(file, line);) {
    if (line.starts_with("$ ")) {
      samples.push_back({line.substr(2)});
    } else {
      samples.back().output += line + '\n';
    }
  }
  return samples;
}

void replay(const std::filesystem::path& release) {
  const std::vector<Sample> samples = read_samples(release);
  ASSERT_FALSE(samples.empty());
  for (const Sample& sample : samples) {
    const Workspace here;
    std::filesystem::copy(release / "files", here.path());
    const Ran ran = here.run(sample.script);
    const std::string status = ran.exit_code == 0 ? "" : "[exit " + std::to_string(ran.exit_code) + "]\n";
    EXPECT_EQ(ran.out + status, sample.output) << sample.script << '\n' << ran.err;
  }
}

TEST(Release1, CommandsPrintTheSameAndStoredFilesStillOpen) { replay("tests/compatibility"); }

TEST(Release1, FilesWhoseEncodingItGuessedNeedItsName) {
  for (const std::string encoding : {"utf-16be", "utf-16le", "windows-1252"}) {
    const Workspace here;
    std::filesystem::copy("tests/compatibility/files/encoded-" + encoding + ".csv", here.path("old.csv"));
    const Ran refused = here.run("safesquares check old.csv");
    EXPECT_EQ(refused.exit_code, 2);
    EXPECT_NE(refused.err.find("--encoding"), std::string::npos) << refused.err;
    EXPECT_EQ(here.run("safesquares check old.csv --columns verdict --format csv --encoding " + encoding).out,
              "verdict\nholds\nholds\nfails\nundecided\n");
  }
}

TEST(Release11, CommandsPrintTheSameAndStoredFilesStillOpen) { replay("tests/compatibility/1.1.0"); }

}  // namespace
}  // namespace safesquares::testing
