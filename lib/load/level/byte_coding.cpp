#include "load/level/byte_coding.hpp"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <array>
#include <cstring>
#include <new>

namespace sortie::level {
namespace {

constexpr std::string_view kBase64Digits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
constexpr std::uint32_t kNotBase64 = 1U << 24;

/// For each place in a group of four, what each character adds to the group's 24 bits.
constexpr auto kBase64Values = [] {
  std::array<std::array<std::uint32_t, 256>, 4> values{};
  for (int place = 0; place < 4; ++place) {
    values[place].fill(kNotBase64);
    for (std::uint32_t i = 0; i < 64; ++i) values[place][kBase64Digits[i]] = i << (18 - 6 * place);
  }
  return values;
}();

/// The two digits for each 12 bits.
constexpr auto kBase64Pairs = [] {
  std::array<std::array<char, 2>, 4096> pairs{};
  for (int i = 0; i < 4096; ++i) pairs[i] = {kBase64Digits[i >> 6], kBase64Digits[i & 63]};
  return pairs;
}();

// zlib takes its choice of wrapper added to the window's size.
constexpr int kGzipWrapper = 16;
constexpr int kEitherWrapper = 32;

void aim_stream(z_stream& stream, std::string_view in, std::string& out) {
  stream.next_in = reinterpret_cast<const Bytef*>(in.data());
  stream.avail_in = static_cast<uInt>(in.size());
  stream.next_out = reinterpret_cast<Bytef*>(out.data());
  stream.avail_out = static_cast<uInt>(out.size());
}

}  // namespace

void append_base64(std::string& text, std::string_view bytes) {
  const std::size_t begin = text.size();
  text.resize(begin + (bytes.size() + 2) / 3 * 4, '=');
  char* out = text.data() + begin;
  const auto* in = reinterpret_cast<const unsigned char*>(bytes.data());
  std::size_t left = bytes.size();
  for (; left >= 3; left -= 3, in += 3, out += 4) {
    const unsigned group = in[0] << 16 | in[1] << 8 | in[2];
    std::memcpy(out, kBase64Pairs[group >> 12].data(), 2);
    std::memcpy(out + 2, kBase64Pairs[group & 4095].data(), 2);
  }
  if (left == 0) return;
  const unsigned group = in[0] << 16 | (left == 2 ? in[1] << 8 : 0);
  for (std::size_t i = 0; i <= left; ++i) out[i] = kBase64Digits[group >> (18 - 6 * i) & 63];
}

std::optional<std::string> from_base64(std::string_view text) {
  std::string bytes(text.size() / 4 * 3 + 3, '\0');
  char* out = bytes.data();
  const auto value = [text](std::size_t at, int place = 3) {
    return kBase64Values[place][static_cast<unsigned char>(text[at])];
  };
  const auto put = [&out](unsigned group) {
    out[0] = static_cast<char>(group >> 16);
    out[1] = static_cast<char>(group >> 8);
    out[2] = static_cast<char>(group);
    out += 3;
  };
  unsigned group = 0;
  int held = 0;
  int padding = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    // Whole groups, which are nearly all of the text, go four digits at a time.
    for (; held == 0 && padding == 0 && at + 4 < text.size(); at += 4) {
      const unsigned whole = value(at, 0) | value(at + 1, 1) | value(at + 2, 2) | value(at + 3, 3);
      if (whole >= kNotBase64) break;
      put(whole);
    }
    if (std::string_view(" \t\r\n").find(text[at]) != std::string_view::npos) continue;
    const bool pad = text[at] == '=';
    if (pad ? held < 2 : padding > 0 || value(at) == kNotBase64) return {};
    padding += pad ? 1 : 0;
    group = group << 6 | (pad ? 0 : value(at));
    held = (held + 1) % 4;
    if (held == 0) put(group);
  }
  if (held != 0) return {};
  bytes.resize(out - bytes.data() - padding);
  return bytes;
}

std::string compressed(std::string_view bytes, Compression compression) {
  if (compression == Compression::none) return std::string(bytes);
  if (compression == Compression::zstd) {
    std::string out(ZSTD_compressBound(bytes.size()), '\0');
    const std::size_t size =
        ZSTD_compress(out.data(), out.size(), bytes.data(), bytes.size(), ZSTD_CLEVEL_DEFAULT);
    if (ZSTD_isError(size) != 0) throw std::bad_alloc();
    out.resize(size);
    return out;
  }
  z_stream stream{};
  const int window = MAX_WBITS + (compression == Compression::gzip ? kGzipWrapper : 0);
  if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, window, 8, Z_DEFAULT_STRATEGY) !=
      Z_OK) {
    throw std::bad_alloc();
  }
  std::string out(deflateBound(&stream, bytes.size()), '\0');
  aim_stream(stream, bytes, out);
  deflate(&stream, Z_FINISH);
  out.resize(stream.total_out);
  deflateEnd(&stream);
  return out;
}

std::optional<std::string> decompressed(std::string_view bytes, Compression compression,
                                        std::size_t max) {
  if (compression == Compression::none) return std::string(bytes);
  std::string out(max + 1, '\0');
  if (compression == Compression::zstd) {
    const std::size_t size = ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size());
    if (ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall) return out;
    if (ZSTD_isError(size) != 0) return {};
    out.resize(size);
    return out;
  }
  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + kEitherWrapper) != Z_OK) throw std::bad_alloc();
  aim_stream(stream, bytes, out);
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_in == 0;
  out.resize(stream.total_out);
  inflateEnd(&stream);
  if (!whole && out.size() <= max) return {};
  return out;
}

}  // namespace sortie::level
