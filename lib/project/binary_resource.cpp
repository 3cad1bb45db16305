#include "project/binary_resource.hpp"

#include <zstd.h>

#include <algorithm>
#include <array>
#include <cstdint>

namespace sortie {
namespace {

/// Little-endian, and 0 past the end.
std::uint64_t number_at(std::string_view bytes, std::uint64_t at, std::size_t size) {
  if (at + size > bytes.size()) return 0;
  std::uint64_t number = 0;
  while (size-- > 0) number = number << 8 | static_cast<unsigned char>(bytes[at + size]);
  return number;
}

/// After "RSCC" come the method, the size of a block, the whole size, each block's packed size,
/// and the blocks.
std::string first_block(std::string_view file) {
  constexpr std::uint64_t kZstd = 2;
  constexpr std::uint64_t kLargestBlock = 1 << 20;
  const std::uint64_t block = number_at(file, 8, 4);
  if (number_at(file, 4, 4) != kZstd || block == 0 || block > kLargestBlock) return {};
  const std::uint64_t begin = 16 + 4 * (number_at(file, 12, 4) / block + 1);
  if (begin > file.size()) return {};
  const std::string_view packed = file.substr(begin, number_at(file, 16, 4));
  std::string bytes(block, '\0');
  const std::size_t size = ZSTD_decompress(bytes.data(), block, packed.data(), packed.size());
  bytes.resize(ZSTD_isError(size) != 0 ? 0 : size);
  return bytes;
}

}  // namespace

bool is_binary_resource(std::string_view path) {
  constexpr std::array<std::string_view, 15> kEnds{
      ".scn",     ".res",       ".material", ".mesh",   ".anim", ".theme",    ".shape",   ".tex",
      ".meshlib", ".multimesh", ".stylebox", ".lmbake", ".occ",  ".atlastex", ".fontdata"};
  return std::ranges::any_of(kEnds, [&](std::string_view end) { return path.ends_with(end); });
}

std::string binary_resource_uid(std::string_view head) {
  const std::string header = head.starts_with("RSCC")   ? first_block(head)
                             : head.starts_with("RSRC") ? std::string(head.substr(4))
                                                        : "";
  // Five numbers, the type's name and its length, an offset, the flags, and then the uid.
  constexpr std::uint64_t kHasUid = 2;
  const std::uint64_t flags = 24 + number_at(header, 20, 4) + 8;
  std::uint64_t id = number_at(header, flags + 4, 8);
  if ((number_at(header, flags, 4) & kHasUid) == 0 || id == 0 || id >> 63 != 0) return {};
  constexpr std::string_view kDigits = "abcdefghijklmnopqrstuvwxy012345678";
  std::string text;
  for (; id > 0; id /= kDigits.size()) text.insert(text.begin(), kDigits[id % kDigits.size()]);
  return "uid://" + text;
}

}  // namespace sortie
