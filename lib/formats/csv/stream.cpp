#include "formats/csv/stream.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "formats/source/text.hpp"

namespace sortie {
namespace {

constexpr std::size_t kFirstPieceBytes = 1 << 14;
constexpr std::size_t kPieceBytes = 1 << 16;
constexpr std::size_t kLongestCsvRow = 1 << 20;

/// The size of the whole rows at the start of `bytes`. A line end inside quotes ends no row, and
/// a CR at the very end may be half of a CRLF.
std::size_t whole_rows_size(std::string_view bytes) {
  if (bytes.ends_with('\r')) bytes.remove_suffix(1);
  bool quoted = bytes.find('"') != std::string_view::npos &&
                std::count(bytes.begin(), bytes.end(), '"') % 2 != 0;
  for (std::size_t size = bytes.size(); size > 0; --size) {
    const char c = bytes[size - 1];
    if (c == '"') quoted = !quoted;
    if (!quoted && (c == '\n' || c == '\r')) return size;
  }
  return 0;
}

}  // namespace

CsvStream::CsvStream(std::unique_ptr<Reader> input, std::string name, HeaderMarks header_marks)
    : input_(std::move(input)), name_(std::move(name)) {
  read_piece();
  scanner_.emplace(*piece_, header_marks);
  layout_.emplace(*scanner_, *piece_);
  for (const CsvCell& cell : cells()) columns_.push_back(lower_case(cell.text));
}

void CsvStream::read_piece() {
  std::size_t size = 0;
  while (size == 0 && !ended_) {
    if (unread_.size() > kLongestCsvRow) {
      require_utf8(Source(name_, unread_.substr(0, unread_.find_last_of(",;\t") + 1)));
      throw Error(diagnose_file(code::kLimit, name_, 1, "this row is past the limit of 1 MiB",
                                "look for a quote that is never closed"));
    }
    const std::size_t before = unread_.size();
    const std::size_t wanted = piece_ ? kPieceBytes : kFirstPieceBytes;
    unread_.resize(before + wanted);
    const std::size_t got = input_->read(std::span(unread_).subspan(before));
    unread_.resize(before + got);
    ended_ = got < wanted;
    size = ended_ ? unread_.size() : whole_rows_size(unread_);
  }
  std::string rest = unread_.substr(size);
  unread_.resize(size);
  piece_ = std::make_unique<Source>(name_, std::move(unread_));
  unread_ = std::move(rest);
  require_utf8(*piece_);
}

bool CsvStream::next() {
  try {
    while (!scanner_->next_filled()) {
      if (ended_) return false;
      lines_passed_ += scanner_->lines_read();
      read_piece();
      scanner_.emplace(*piece_, char{scanner_->separator()});
    }
    layout_->fit(*scanner_);
    if (cells().size() < columns_.size()) {
      fail(code::kBadCsv, scanner_->row().span,
           fmt::format("this row has {}, but the header has {}",
                       counted(static_cast<std::int64_t>(cells().size()), "cell"), columns_.size()),
           "was the file cut short, or is this a note? Each row needs every column");
    }
    return true;
  } catch (const Error& error) {
    throw_placed(error.diagnostic());
  }
}

void CsvStream::fail_at(const DiagnosticCode& code, std::size_t column, std::string message,
                        std::string hint) const {
  throw_placed(diagnose(code, cells()[column].span, std::move(message), std::move(hint)));
}

void CsvStream::throw_placed(Diagnostic in_piece) const {
  if (in_piece.position.line > 0) in_piece.position.line += lines_passed_;
  throw Error(std::move(in_piece));
}

}  // namespace sortie
