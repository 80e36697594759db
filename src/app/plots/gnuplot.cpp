#include "app/plots/gnuplot.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <filesystem>
#include <thread>

#include "base/files.hpp"
#include "base/text.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {
namespace {

struct KnownImage {
  std::string_view extension;
  /// This text stands near the end of a whole file. Gnuplot itself does not notice a failed write.
  std::string_view trailer;
};

/// These are in the order of `ImageFormat`.
constexpr std::array<KnownImage, 3> known_images{{{".svg", "</svg>"}, {".png", "IEND"}, {".pdf", "%%EOF"}}};

/// The scales make text, lines and points the same size on all three.
std::string terminal_command(ImageFormat format, double width, double height) {
  constexpr std::string_view common = "noenhanced font 'sans-serif,12' background '#ffffff'";
  if (format == ImageFormat::svg)
    return fmt::format("set terminal svg size {:.0f},{:.0f} {}\n", width, height, common);
  if (format == ImageFormat::png)
    return fmt::format("set terminal pngcairo size {:.0f},{:.0f} {} fontscale 1.5 linewidth 2 pointscale 2\n",
                       2 * width, 2 * height, common);
  return fmt::format(
      "set terminal pdfcairo size {:.3f}in,{:.3f}in {} fontscale 0.5625 pointscale 0.9 linewidth 1.5\n",
      width / 96, height / 96, common);
}

/// A file without a name, which vanishes however the process ends.
class ScratchFile {
 public:
  explicit ScratchFile(std::string_view bytes = {}) {
    std::error_code error;
    const std::filesystem::path folder = std::filesystem::temp_directory_path(error);
    name_ = ((error ? "/tmp" : folder) / "safesquares-XXXXXX").string();
    file_ = Descriptor(::mkostemp(name_.data(), O_CLOEXEC));
    if (!file_.is_open()) throw_file_error("write", name_);
    ::unlink(name_.c_str());
    write_bytes(file_.number(), bytes, name_);
    ::lseek(file_.number(), 0, SEEK_SET);
  }

  int number() const { return file_.number(); }

  std::string content() const {
    std::string bytes;
    std::array<char, 1 << 16> block{};
    while (true) {
      const ssize_t count = ::pread(number(), block.data(), block.size(), static_cast<off_t>(bytes.size()));
      if (count == 0) return bytes;
      if (count < 0 && errno != EINTR) throw_file_error("read", name_);
      if (count > 0) bytes.append(block.data(), static_cast<std::size_t>(count));
    }
  }

 private:
  std::string name_;
  Descriptor file_;
};

pid_t start_gnuplot(const std::array<ScratchFile, 3>& standard_files) {
  posix_spawn_file_actions_t actions;
  ::posix_spawn_file_actions_init(&actions);
  int target = STDIN_FILENO;
  for (const ScratchFile& file : standard_files)
    ::posix_spawn_file_actions_adddup2(&actions, file.number(), target++);
  // In a process group of its own it misses Ctrl-C, which would otherwise look like its failure.
  posix_spawnattr_t attributes;
  ::posix_spawnattr_init(&attributes);
  ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = "gnuplot";
  std::string no_start_up_files = "--default-settings";
  // Without a script to load, it would read its input one byte at a time.
  std::string script = "/dev/stdin";
  const std::array<char*, 4> words{name.data(), no_start_up_files.data(), script.data(), nullptr};
  pid_t process = 0;
  const int error = ::posix_spawnp(&process, name.c_str(), &actions, &attributes, words.data(), environ);
  ::posix_spawnattr_destroy(&attributes);
  ::posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return process;
  if (error == ENOENT)
    throw IoError(
        "--plot needs gnuplot, which is not on the PATH; install it, as with 'apt install gnuplot-nox'");
  errno = error;
  throw_file_error("run", name);
}

bool ends_well(pid_t process, const Context& context) {
  int status = 0;
  while (::waitpid(process, &status, WNOHANG) == 0) {
    if (context.stop_requested()) {
      ::kill(process, SIGKILL);
      ::waitpid(process, &status, 0);
      throw Interrupted();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

std::string run_gnuplot(const std::string& script, const Context& context) {
  const std::array<ScratchFile, 3> files{ScratchFile(script), ScratchFile(), ScratchFile()};
  if (ends_well(start_gnuplot(files), context)) return files[STDOUT_FILENO].content();
  const std::string complaint = files[STDERR_FILENO].content();
  const std::string_view last_line = trim(split(trim(complaint), '\n').back());
  throw IoError(fmt::format("gnuplot failed{}; --plot needs version 5.2 or later, with cairo for PNG and PDF",
                            last_line.empty() ? "" : fmt::format(" ({})", printable(last_line))));
}

}  // namespace

ImageFormat image_format_of_file(const std::string& path) {
  const std::string extension = lower_case(std::filesystem::path(path).extension().string());
  const auto* const known = std::ranges::find(known_images, extension, &KnownImage::extension);
  if (known == known_images.end())
    throw InputError(
        fmt::format("--plot {} names no kind of picture; end it in .svg, .png or .pdf", in_quotes(path)));
  return static_cast<ImageFormat>(known - known_images.begin());
}

std::string gnuplot_string(std::string_view text) {
  std::string quoted = "'";
  for (const char c : printable(text)) quoted += c == '\'' ? "’" : std::string_view(&c, 1);
  return quoted + '\'';
}

void check_gnuplot(ImageFormat format, const Context& context) {
  run_gnuplot(terminal_command(format, 100, 100), context);
}

std::string render(const Figure& figure, ImageFormat format, const Context& context) {
  constexpr std::string_view style =
      "set border 3 linecolor '#555555'\n"
      "set tics out nomirror scale 0.5,0.25 textcolor '#222222'\n"
      "set grid ytics linetype 1 linecolor '#e4e4e4'\n"
      "unset key\n";
  const std::string terminal = terminal_command(format, figure.width, figure.height);
  std::string image =
      run_gnuplot(fmt::format("set encoding utf8\n{}{}set multiplot\n{}unset multiplot\nunset output\n",
                              terminal, style, figure.commands),
                  context);
  constexpr std::size_t near_the_end = 32;
  const std::string_view trailer = known_images.at(static_cast<std::size_t>(format)).trailer;
  if (image.find(trailer, image.size() - std::min(image.size(), near_the_end)) == std::string::npos)
    throw IoError("gnuplot's picture is cut short; make room in the folder for temporary files");
  return image;
}

void PlotCommand::add(const std::string& style, const std::string& name, const std::string& rows) {
  curves_ += fmt::format("{}'-' {} title {}", curves_.empty() ? "" : ", ", style, gnuplot_string(name));
  data_ += rows + "e\n";
}

std::string PlotCommand::commands() const {
  return fmt::format("plot {}\n{}unset label\nunset arrow\n", curves_, data_);
}

std::string panel_at(const Figure& figure, const Frame& frame) {
  return fmt::format(
      "set lmargin at screen {:f}\nset rmargin at screen {:f}\nset tmargin at screen {:f}\nset bmargin at "
      "screen {:f}\n",
      frame.left / figure.width, (frame.left + frame.width) / figure.width, 1 - frame.top / figure.height,
      1 - (frame.top + frame.height) / figure.height);
}

double heading_width(std::string_view text) { return 8.5 * static_cast<double>(display_width(text)); }

std::string heading_at(const Figure& figure, double x, double y, std::string_view text) {
  const double half = heading_width(text) / 2;
  x = std::max(std::min(x, figure.width - half), half);
  return fmt::format("set label {} at screen {:f},{:f} center font ',14'\n", gnuplot_string(text),
                     x / figure.width, 1 - y / figure.height);
}

}  // namespace safesquares
