#include "commands/validate/cross_references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "commands/validate/exact_paths.hpp"
#include "formats/schema/documents.hpp"
#include "formats/source/text.hpp"
#include "formats/source/word_search.hpp"

namespace sortie {
namespace {

using LinkRole = schema::LinkMark::Role;

struct LinkMistake {
  const DiagnosticCode* code;
  const KeptLink* link;
  std::string message;
  std::string hint;
};

/// The ids of one kind, over all files.
struct IdsOfKind {
  struct Owner {
    const Candidate* file;
    const KeptLink* link;
  };
  std::unordered_map<std::string_view, Owner> owners;  ///< The first of each.
  std::vector<std::string> names;                      ///< In the order of the run.
  std::unordered_set<std::string_view> possible;
  bool has_unread_file = false;
  std::map<std::string_view, std::string> hints;  ///< By misspelling.
};

class CrossReferences {
 public:
  CrossReferences(std::span<const Candidate> candidates, Files& files) : paths_(files) {
    for (const Candidate& file : candidates) {
      const FileLinks& own = file.links;
      any_kind_is_unread_ |= own.is_unread && own.may_hold_any_kind;
      for (const std::string_view kind : own.id_kinds) {
        kinds_[kind].has_unread_file |= own.is_unread;
        kinds_[kind].possible.insert(own.possible_ids.begin(), own.possible_ids.end());
      }
      for (const KeptLink& link : own.links) {
        if (link.mark.role != LinkRole::id) continue;
        IdsOfKind& ids = kinds_[link.mark.kind];
        if (ids.owners.try_emplace(link.text, IdsOfKind::Owner{&file, &link}).second)
          ids.names.push_back(link.text);
      }
    }
  }

  std::vector<LinkMistake> mistakes_in(const Candidate& file) {
    std::vector<LinkMistake> mistakes;
    for (std::span<const KeptLink> rest = file.links.links; !rest.empty();) {
      std::size_t count = 1;
      while (count < rest.size() && rest[count].is_alternative &&
             rest[count].mark.role != LinkRole::id)
        ++count;
      const KeptLink& link = rest.front();
      const auto leads_somewhere = [&](const KeptLink& each) { return exists(file, each); };
      if (link.mark.role == LinkRole::id) {
        if (auto repeat = repeat_of(link)) mistakes.push_back(std::move(*repeat));
      } else if (std::ranges::none_of(rest.first(count), leads_somewhere)) {
        mistakes.push_back(dangling(rest.first(count)));
      }
      rest = rest.subspan(count);
    }
    return mistakes;
  }

 private:
  static std::string as_written(const KeptLink& link) {
    return link.is_number ? link.text : in_quotes(link.text);
  }

  std::optional<LinkMistake> repeat_of(const KeptLink& link) {
    const IdsOfKind::Owner& first = kinds_[link.mark.kind].owners.at(link.text);
    if (first.link == &link) return {};
    return LinkMistake{&code::kDuplicateId, &link,
                       fmt::format("another {} has the id {}", link.mark.kind, as_written(link)),
                       fmt::format("first at {}:{}", first.file->file.path, first.link->line)};
  }

  bool exists(const Candidate& file, const KeptLink& link) {
    if (link.mark.role == LinkRole::file) {
      why_missing_ = paths_.why_missing(file.file.path, link.text);
      return !why_missing_;
    }
    const IdsOfKind& ids = kinds_[link.mark.kind];
    return ids.owners.contains(link.text) || ids.possible.contains(link.text) ||
           ids.has_unread_file || any_kind_is_unread_;
  }

  LinkMistake dangling(std::span<const KeptLink> alternatives) {
    const KeptLink& link = alternatives.front();
    std::vector<std::string> kinds;
    std::string hint;
    for (const KeptLink& each : alternatives) {
      if (each.mark.role != LinkRole::use) continue;
      kinds.emplace_back(each.mark.kind);
      if (!hint.starts_with("did you mean")) hint = hint_for(each);
    }
    if (kinds.empty()) {
      return {&code::kMissingFile, &link, "there is no file " + as_written(link),
              why_missing_.value_or("")};
    }
    return {&code::kUnknownId, &link,
            fmt::format("no {} has the id {}", listed(kinds, "or"), as_written(link)), hint};
  }

  const std::string& hint_for(const KeptLink& use) {
    IdsOfKind& ids = kinds_[use.mark.kind];
    const auto [entry, is_new] = ids.hints.try_emplace(use.text);
    std::string& hint = entry->second;
    if (!is_new) return hint;
    if (ids.names.empty()) {
      hint = fmt::format(R"(no value in this run is marked "x-id": {})", in_quotes(use.mark.kind));
    } else if (const auto near =
                   use.is_number ? std::nullopt : search_.nearest(use.text, ids.names)) {
      hint = fmt::format("did you mean {}?", in_quotes(*near));
    } else {
      hint = ids.names.size() == 1 ? "the only one is " + ids.names.front()
                                   : "the ids are " + listed(ids.names);
    }
    return hint;
  }

  std::map<std::string_view, IdsOfKind> kinds_;
  bool any_kind_is_unread_ = false;
  ExactPaths paths_;
  std::optional<std::string> why_missing_;  ///< Of the path that was looked for last.
  WordSearch search_;
};

// The file has long been closed, and is read again for its lines and its JSON pointers.
void report_link_mistakes(report::CheckedFile& checked, std::span<const LinkMistake> mistakes,
                          Files files, bool allows_comments) {
  const Source& source = files.read_text(checked.path);
  const Syntax syntax = syntax_of(source, allows_comments);
  if (syntax == Syntax::json || syntax == Syntax::jsonc)
    parse_documents(files, source, allows_comments);
  Diagnostics all;
  for (Diagnostic& earlier : checked.shown) all.add(std::move(earlier));
  for (const LinkMistake& each : mistakes) {
    all.report(*each.code, source.span(each.link->begin, each.link->end), each.message, each.hint);
  }
  checked.shown = all.sorted();
  checked.errors += std::ssize(mistakes);
}

}  // namespace

void check_cross_references(std::span<Candidate> candidates, const Files& files,
                            bool allows_comments) {
  StringWriter nowhere;
  Files own = files.fork(nowhere);
  CrossReferences references(candidates, own);
  for (Candidate& each : candidates) {
    const std::vector<LinkMistake> mistakes = references.mistakes_in(each);
    if (!mistakes.empty())
      report_link_mistakes(each.file, mistakes, files.fork(nowhere), allows_comments);
  }
}

}  // namespace sortie
