#include "app/cli/table_file.hpp"

#include <unistd.h>

#include <utility>

#include "app/output/writer.hpp"
#include "safesquares/errors.hpp"

namespace safesquares {

TableFile::TableFile(int descriptor, std::string path, Format format)
    : descriptor_(descriptor),
      path_(std::move(path)),
      on_terminal_(::isatty(descriptor) != 0),
      writer_(format == Format::text ? text_writer(buffer_, /*shorten=*/on_terminal_)
                                     : make_writer(format, buffer_)) {
  buffer_.exceptions(std::ios::badbit);
}

bool TableFile::is_full() const { return buffer_.view().size() >= std::size_t{1} << 16; }

void TableFile::flush(bool whole_lines) {
  const std::string bytes = std::move(buffer_).str();
  buffer_.str({});
  if (!bytes.empty()) mid_line_ = !bytes.ends_with('\n');
  std::string_view rest = bytes;
  try {
    write_bytes(descriptor_, rest, path_);
    written_ += bytes.size();
  } catch (const IoError&) {
    // A number that is cut short would look like another number.
    const std::string_view sent(bytes.data(), bytes.size() - rest.size());
    written_ += sent.rfind('\n') + 1;
    if (whole_lines) {
      if (::ftruncate(descriptor_, static_cast<off_t>(written_)) != 0) ::unlink(path_.c_str());
      ::lseek(descriptor_, 0, SEEK_END);
    }
    throw;
  }
}

}  // namespace safesquares
