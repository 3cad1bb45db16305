#include "project/script.hpp"

#include <algorithm>
#include <array>

#include "formats/source/git_leftovers.hpp"
#include "formats/source/text.hpp"
#include "project/script_tokens.hpp"

namespace sortie {
namespace {

using Token = ScriptToken;

bool is_one_of(const Token& token, std::initializer_list<std::string_view> words) {
  const std::string_view text = token.text;
  return std::ranges::any_of(words, [text](std::string_view word) {
    return word.size() == text.size() && word[0] == text[0] && word == text;
  });
}

Span span_of(const Source& script, const Token& token) {
  return script.span(token.begin, token.end());
}

Diagnostic syntax_error_at(const Source& script, const Token& token, std::string message,
                           std::string hint = {}) {
  return diagnose(code::kSyntax, span_of(script, token), std::move(message), std::move(hint));
}

std::optional<Diagnostic> merge_marker_in(const Source& script, std::span<const Token> tokens) {
  for (const Token& token : tokens) {
    if (token.kind != Token::Kind::symbol || token.text.size() != 2) continue;
    if (std::optional<Diagnostic> marker = merge_marker_at(script, token.begin)) return marker;
  }
  return {};
}

std::optional<Diagnostic> unclosed_part_in(const Source& script, std::span<const Token> tokens) {
  std::vector<const Token*> open;
  for (const Token& token : tokens) {
    if (token.kind == Token::Kind::invalid && token.text.size() > 1)
      return syntax_error_at(script, token, "this string is never closed");
    if (token.kind != Token::Kind::symbol) continue;
    const std::size_t bracket = std::string_view("([{)]}").find(token.text[0]);
    if (bracket < 3) {
      open.push_back(&token);
    } else if (bracket < 6) {
      if (open.empty()) return syntax_error_at(script, token, "this bracket closes nothing");
      if (open.back()->text[0] != "([{"[bracket - 3]) break;
      open.pop_back();
    }
  }
  if (open.empty()) return {};
  return syntax_error_at(script, *open.back(), "this bracket is never closed");
}

/// Godot 4 refuses a script that has both tabs and spaces. The rarer of the two is the mistake.
std::optional<Diagnostic> mixed_indentation_in(const Source& script,
                                               std::span<const Token> tokens) {
  std::array<std::vector<const Token*>, 2> lines;  // With tabs, and with spaces.
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    const Token& token = tokens[i];
    if (tokens[i - 1].kind != Token::Kind::newline || tokens[i - 1].depth > 0) continue;
    const std::string_view blanks = script.bytes().substr(token.begin - token.indent, token.indent);
    if (blanks.find('\t') != blanks.npos) lines[0].push_back(&token);
    if (blanks.find(' ') != blanks.npos) lines[1].push_back(&token);
  }
  const bool blames_tabs = lines[0].size() < lines[1].size();
  const std::vector<const Token*>& rarer = lines[blames_tabs ? 0 : 1];
  if (rarer.empty()) return {};
  return syntax_error_at(script, *rarer.front(), "the script is indented with both tabs and spaces",
                         blames_tabs ? "this line has a tab" : "this line has spaces");
}

class ScriptOutliner {
 public:
  explicit ScriptOutliner(const Source& script)
      : script_(script), tokens_(script_tokens(script.bytes())) {}

  ScriptOutline run(int major_version) && {
    std::erase_if(tokens_, [&](const Token& token) {
      if (token.kind == Token::Kind::comment) read_comment(token);
      return token.kind == Token::Kind::comment;
    });
    std::optional<Diagnostic>& error = outline_.error;
    error = merge_marker_in(script_, tokens_);
    if (!error) error = unclosed_part_in(script_, tokens_);
    if (!error && major_version >= 4) error = mixed_indentation_in(script_, tokens_);
    for (; at_ < tokens_.size(); ++at_) {
      if (at_ == 0 || token(-1).kind == Token::Kind::newline) start_statement();
      if (token(0).kind == Token::Kind::name) read_name();
      if (token(0).kind == Token::Kind::annotation) read_annotation();
      if (token(0).kind == Token::Kind::get_node) add_node_use(token(0));
      if (token(0).kind == Token::Kind::string) read_string();
    }
    drop_what_is_tested();
    std::ranges::sort(outline_.functions);
    std::ranges::sort(outline_.variables);
    return std::move(outline_);
  }

 private:
  /// The token at this distance from the current one. Past either end it is empty.
  [[nodiscard]] const Token& token(std::ptrdiff_t distance) const {
    static constexpr Token kNone;
    const std::size_t index = at_ + static_cast<std::size_t>(distance);
    return index < tokens_.size() ? tokens_[index] : kNone;
  }
  [[nodiscard]] ScriptText text_of(const Token& token) const {
    return {token.value(), span_of(script_, token)};
  }
  /// Whether the token at this distance is a string that makes up a whole argument or value.
  [[nodiscard]] bool is_whole_string(std::ptrdiff_t distance) const {
    const Token& next = token(distance + 1);
    return token(distance).is_quoted() &&
           (next.kind == Token::Kind::newline || is_one_of(next, {",", ")", "]", "}", ";"}));
  }

  void read_comment(const Token& comment) {
    constexpr std::string_view kMark = "sortie: allow ";
    const std::size_t mark = comment.text.find(kMark);
    if (mark == comment.text.npos) return;
    for (const std::string_view part : split(comment.text.substr(mark + kMark.size()), ',')) {
      const std::string_view words = trimmed(part);
      const std::string_view name = words.substr(0, words.find_first_of(" \t:"));
      if (name.empty()) return;
      const auto begin = static_cast<std::size_t>(name.data() - script_.bytes().data());
      outline_.allowed_codes.push_back(
          {std::string(name), script_.span(begin, begin + name.size())});
      if (name.size() < words.size()) return;  // The rest gives a reason.
    }
  }

  void start_statement() {
    if (token(0).depth > 0) return;
    if (token(0).indent == 0) {
      function_ = {};
      body_indent_ = 0;
      in_inner_class_ = may_have_returned_ = false;
    } else if (body_indent_ == 0) {
      body_indent_ = token(0).indent;
    }
    is_conditional_ = may_have_returned_ || token(0).indent > body_indent_ ||
                      (function_.empty() && token(0).indent > 0);
    for (std::ptrdiff_t i = 0; !token(i).text.empty(); ++i) {
      if (token(i).kind == Token::Kind::newline && token(i).depth == 0) break;
      is_conditional_ =
          is_conditional_ || (token(i).kind == Token::Kind::name &&
                              is_one_of(token(i), {"if", "elif", "and", "or", "func"}));
    }
    exports_a_file_ = false;
  }

  void read_annotation() {
    if (token(0).text.starts_with("@export_file") || token(0).is("@export_dir"))
      exports_a_file_ = true;
    if (token(0).is("@tool")) may_write_files_ = true;
    if (token(0).is("@icon") && is_whole_string(2)) add_path(token(2), false);
  }

  void read_extends(bool is_own) {
    const Token& base = token(1);
    if (base.is_quoted()) add_path(base, true);
    if (!is_own) return;
    (base.is_quoted() ? outline_.base_path : outline_.base_class) = text_of(base);
    outline_.extends_inner_class = token(2).is(".");
  }

  void read_name() {
    const Token& name = token(0);
    const bool is_member = token(-1).is(".");
    if (token(1).is("(") && !token(-1).is("func")) return read_call(is_member);
    if (name.is("name") && token(1).is("=") && !token(-1).is("var")) return read_given_name();
    if (is_member) return;
    if (name.is("return")) may_have_returned_ = true;
    if (is_one_of(name, {"ResourceSaver", "FileAccess", "DirAccess", "File", "Directory", "tool"}))
      may_write_files_ = true;
    const bool is_own = name.indent == 0 && name.depth == 0 && !in_inner_class_;
    if (name.is("extends")) read_extends(is_own);
    if (!is_own || token(1).kind != Token::Kind::name) return;
    if (name.is("class")) in_inner_class_ = true;
    if (name.is("class_name")) outline_.class_name = text_of(token(1));
    if (name.is("var")) outline_.variables.push_back(token(1).text);
    if (name.is("func")) outline_.functions.push_back(function_ = token(1).text);
  }

  void read_given_name() {
    if (is_whole_string(2)) {
      outline_.given_names.insert(token(2).value());
    } else {
      outline_.computes_names = true;
    }
  }

  void read_call(bool is_member) {
    const Token& name = token(0);
    const Token& receiver = is_member ? token(-2) : name;
    const bool is_written = is_whole_string(2);
    if (name.is("set_name")) return read_given_name();
    if (is_one_of(name, {"add_child", "add_sibling", "add_child_below_node", "call_deferred"}))
      outline_.adds_nodes |= !name.is("call_deferred") || token(2).value().starts_with("add_");
    if (is_one_of(name, {"reparent", "remove_child", "replace_by"})) outline_.moves_nodes = true;
    if (name.is("add_action") && receiver.is("InputMap")) {
      outline_.computes_actions |= !is_written;
      if (is_written) outline_.added_actions.insert(token(2).value());
    }
    if (is_member) read_actions(receiver);
    if (name.text.ends_with("exists")) tests_for_files_ = true;
    if (!is_written) return;
    if (name.is("preload") && !is_member) {
      add_path(token(2), true);
    } else if (name.is("get_node") && (!is_member || receiver.is("self"))) {
      add_node_use(token(2));
    } else if (is_one_of(name, {"has_node", "get_node_or_null", "find_child", "find_node",
                                "has_action"}) ||
               name.text.ends_with("exists")) {
      tested_.insert(token(2).value());
    } else if (is_one_of(name, {"change_scene_to_file", "change_scene", "load_threaded_request"}) ||
               (name.is("load") && (!is_member || receiver.is("ResourceLoader")))) {
      if (is_project_path(token(2))) add_path(token(2), false);
    }
  }

  void read_actions(const Token& receiver) {
    const Token& name = token(0);
    int count = 0;
    if (name.text.starts_with("is_action") || name.text.starts_with("get_action_")) {
      count = receiver.is("Input") || lower_case(receiver.text).find("ev") != std::string::npos;
    } else if (receiver.is("Input")) {
      count = name.is("get_vector") ? 4
              : name.is("get_axis") ? 2
                                    : is_one_of(name, {"action_press", "action_release"});
    }
    for (int i = 1; i <= count && is_whole_string(2 * i); ++i) {
      outline_.actions.push_back(text_of(token(2 * i)));
      if (!token(2 * i + 1).is(",")) break;
    }
  }

  static bool is_project_path(const Token& string) {
    const std::string_view inside = string.text.substr(1);
    return inside.starts_with("res://") || inside.starts_with("uid://");
  }

  /// Many games change scenes through a function of their own, so any scene's path counts.
  void read_string() {
    const Token& string = token(0);
    if (string.text.substr(1).starts_with("input/")) outline_.computes_actions = true;
    if (!is_project_path(string) || !is_whole_string(0) || token(-1).is("+")) return;
    if (!outline_.paths.empty() && outline_.paths.back().where.begin == string.begin) return;
    const std::string path = string.value();
    if (path.find_first_of("%{*") != path.npos) return;
    if (exports_a_file_) return add_path(string, false);
    if (path.ends_with(".tscn")) loose_paths_.push_back({text_of(string)});
  }

  void add_path(const Token& string, bool is_needed_to_compile) {
    outline_.paths.push_back({text_of(string), is_needed_to_compile});
  }

  void add_node_use(const Token& path) {
    if (in_inner_class_) return;
    const bool is_callback = function_.empty() || function_ == "_ready" ||
                             function_ == "_enter_tree" || function_.ends_with("_process");
    outline_.nodes.push_back({text_of(path), function_, is_callback && !is_conditional_});
  }

  void drop_what_is_tested() {
    if (!may_write_files_ && !tests_for_files_)
      outline_.paths.insert(outline_.paths.end(), loose_paths_.begin(), loose_paths_.end());
    std::erase_if(outline_.paths, [&](const ScriptPath& path) {
      return !path.is_needed_to_compile && tested_.contains(path.text);
    });
    std::erase_if(outline_.actions,
                  [&](const ScriptText& use) { return tested_.contains(use.text); });
    std::erase_if(outline_.nodes, [&](const ScriptNodeUse& use) {
      const std::string_view path = use.text;
      for (std::size_t end = 0; end != path.npos && !tested_.empty();) {
        end = path.find('/', end + 1);
        if (tested_.contains(path.substr(0, end))) return true;
      }
      return false;
    });
  }

  const Source& script_;
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  ScriptOutline outline_;
  ScriptOutline::Names tested_;
  std::vector<ScriptPath> loose_paths_;  ///< Scenes' paths that are given to no known function.
  std::string_view function_;
  std::uint32_t body_indent_ = 0;
  bool in_inner_class_ = false;
  bool may_have_returned_ = false;
  bool is_conditional_ = false;
  bool exports_a_file_ = false;
  bool may_write_files_ = false;
  bool tests_for_files_ = false;
};

}  // namespace

ScriptOutline outline_script(const Source& script, int major_version) {
  return ScriptOutliner(script).run(major_version);
}

}  // namespace sortie
