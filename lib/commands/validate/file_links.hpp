#pragma once

#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "formats/schema/link.hpp"
#include "formats/source/diagnostics.hpp"

namespace sortie {

/// A marked value, in a form that outlives its file.
struct KeptLink {
  schema::LinkMark mark;
  std::string text;  ///< The number 7 and the string "7" are the same id.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::int64_t line = 0;
  bool is_number = false;
  bool is_alternative = false;
};

/// What one file gives to, and asks of, the others.
struct FileLinks {
  std::vector<KeptLink> links;
  std::set<std::string_view> id_kinds;  ///< Those that its schema can mark.
  /// In a file with a mistake, the text that is not marked. The mistake may have kept an id among
  /// it from being known as one, and then its uses are not further mistakes.
  std::vector<std::string> possible_ids;
  bool is_unread = false;          ///< A mistake hid all of it.
  bool may_hold_any_kind = false;  ///< That included which schema it has.
};

/// `found` is what the check of `values` marked, and `diagnostics` what it reported.
FileLinks gather_links(const Source& source, std::span<const Node> values,
                       std::span<const schema::Link> found, std::set<std::string_view> id_kinds,
                       const Diagnostics& diagnostics);

}  // namespace sortie
