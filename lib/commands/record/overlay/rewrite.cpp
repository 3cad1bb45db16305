#include "commands/record/overlay/rewrite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "commands/record/copy/cache_files.hpp"
#include "commands/record/overlay/statements.hpp"
#include "formats/json/json.hpp"

namespace sortie::record {
namespace {

/// A method of one of the engine's classes, and the function of stand_ins_godot4.gd for it.
struct StandIn {
  std::string_view owner;
  std::string_view method;
  std::string_view name{};  ///< Empty if it is the method's.
};

constexpr std::array kStandIns{StandIn{"RandomNumberGenerator", "new", "new_generator"},
                               StandIn{"Time", "get_ticks_msec"},
                               StandIn{"Time", "get_ticks_usec"},
                               StandIn{"Time", "get_unix_time_from_system"},
                               StandIn{"Time", "get_datetime_dict_from_system"},
                               StandIn{"Time", "get_date_dict_from_system"},
                               StandIn{"Time", "get_time_dict_from_system"},
                               StandIn{"Time", "get_datetime_string_from_system"},
                               StandIn{"Time", "get_date_string_from_system"},
                               StandIn{"Time", "get_time_string_from_system"},
                               StandIn{"Time", "get_time_zone_from_system"},
                               StandIn{"OS", "delay_msec"},
                               StandIn{"OS", "delay_usec"},
                               StandIn{"OS", "shell_open"},
                               StandIn{"OS", "shell_show_in_file_manager"},
                               StandIn{"Engine", "get_frames_per_second"},
                               StandIn{"Engine", "get_frames_drawn"},
                               StandIn{"AudioServer", "get_time_since_last_mix", "no_delay"},
                               StandIn{"AudioServer", "get_time_to_next_mix", "no_delay"},
                               StandIn{"AudioServer", "get_output_latency", "no_delay"},
                               StandIn{"DisplayServer", "window_get_size"},
                               StandIn{"DisplayServer", "window_set_size"},
                               StandIn{"DisplayServer", "window_set_mode"},
                               StandIn{"DisplayServer", "screen_get_size"},
                               StandIn{"DisplayServer", "mouse_get_position"},
                               StandIn{"ResourceLoader", "load_threaded_request"}};

/// Methods with no arguments, of any object. `a.method()` becomes `stand_in_method(a)`.
constexpr std::array<std::string_view, 3> kObjectMethods{"randomize", "is_on_screen",
                                                         "get_playback_position"};
constexpr std::array<std::string_view, 3> kPointerMethods{
    "get_mouse_position", "get_global_mouse_position", "get_local_mouse_position"};

constexpr std::string_view kThread =
    "runs a thread, which keeps to the wall clock and not to ticks";
constexpr std::string_view kNetwork = "uses the network, whose answers come at no fixed tick";
constexpr std::string_view kMachine = "reads a figure of the machine or the process";
constexpr std::string_view kGpu = "reads from the GPU, and nothing is drawn without a window";
constexpr std::string_view kMouse = "needs a real pointer, and there is none without a window";
constexpr std::string_view kLoudness = "measures sound, and none is played";

constexpr std::array kUnfaithfulUses{
    Unfaithful{"Thread . new", kThread},
    Unfaithful{"WorkerThreadPool . add_task", kThread},
    Unfaithful{"WorkerThreadPool . add_group_task", kThread},
    Unfaithful{"HTTPRequest . new", kNetwork},
    Unfaithful{". request_completed", kNetwork},
    Unfaithful{"HTTPClient . new", kNetwork},
    Unfaithful{". create_server (", kNetwork},
    Unfaithful{". create_client (", kNetwork},
    Unfaithful{". connect_to_host (", kNetwork},
    Unfaithful{". connect_to_url (", kNetwork},
    Unfaithful{". generate_random_bytes (", "takes random bytes from the system"},
    Unfaithful{"OS . get_process_id", kMachine},
    Unfaithful{"OS . get_unique_id", kMachine},
    Unfaithful{"OS . get_processor_count", kMachine},
    Unfaithful{"OS . get_static_memory_usage", kMachine},
    Unfaithful{"OS . get_memory_info", kMachine},
    Unfaithful{"Performance . get_monitor", kMachine},
    Unfaithful{"DisplayServer . get_name", "asks for the display, and is told \"headless\""},
    Unfaithful{"get_viewport ( ) . get_texture", kGpu},
    Unfaithful{". get_texture ( ) . get_image", kGpu},
    Unfaithful{"RenderingServer . create_local_rendering_device", kGpu},
    Unfaithful{"RenderingServer . get_rendering_device", kGpu},
    Unfaithful{"MOUSE_MODE_CAPTURED", kMouse},
    Unfaithful{"warp_mouse (", kMouse},
    Unfaithful{"Input . get_last_mouse_velocity", kMouse},
    Unfaithful{"AudioServer . get_bus_peak_volume_left_db", kLoudness},
    Unfaithful{"AudioServer . get_bus_peak_volume_right_db", kLoudness},
    Unfaithful{". get_magnitude_for_frequency_range (", kLoudness}};

class ScriptRewriter {
 public:
  ScriptRewriter(std::string_view script, const RewriteOptions& options)
      : script_(script), options_(options), tokens_(script_tokens(script)) {
    std::erase_if(tokens_,
                  [](const auto& each) { return each.kind == ScriptToken::Kind::comment; });
    statements_ = statements_of(tokens_);
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (is(at, "func")) own_functions_.insert(text(at + 1));
    }
  }

  std::string rewrite() && {
    if (options_.probes != nullptr) add_probes(*options_.probes);
    for (std::size_t at = 0; at < tokens_.size(); ++at) report_use(at);
    // Backwards, so that of two calls that start at one token the outer comes first.
    for (std::size_t at = tokens_.size(); at-- > 0;) {
      if (tokens_[at].kind != ScriptToken::Kind::name) continue;
      replace_class_call(at);
      replace_object_call(at);
      if (options_.has_window) replace_seed(at);
    }
    std::ranges::stable_sort(edits_, {},
                             [](const Edit& edit) { return std::pair(edit.token, edit.replaces); });
    std::string result;
    std::size_t done = 0;
    for (const Edit& edit : edits_) {
      const ScriptToken& token = tokens_[edit.token];
      if (token.begin < done) continue;
      result.append(script_.substr(done, token.begin - done)).append(edit.text);
      done = edit.replaces ? token.end() : token.begin;
    }
    return result.append(script_.substr(done));
  }

 private:
  struct Edit {
    std::size_t token;
    std::string text;
    bool replaces = false;  ///< Otherwise the text goes before the token.
  };

  /// Empty past either end.
  [[nodiscard]] std::string_view text(std::size_t at) const {
    return at < tokens_.size() ? tokens_[at].text : "";
  }
  [[nodiscard]] bool is(std::size_t at, std::string_view word) const { return text(at) == word; }
  [[nodiscard]] std::int64_t line_of(std::size_t at) const {
    return options_.first_line - 1 + tokens_[at].line;
  }

  void add_probes(Probes& probes) {
    // A method of a constant is the cheapest call that GDScript has.
    const std::string bits = fmt::format("preload(\"res://{}probes.tres\")", kRecorderFolder);
    for (const Statement& statement : statements_) {
      if (statement.elif_colon) {
        // `set_bit` gives no value, so a condition sets its bit through a slower call, once.
        edits_.push_back({statement.first,
                          fmt::format("elif ({0}.get_bit({1}, 0) or {2}.reach({1})) and (", bits,
                                      probes.count++, stand_ins_),
                          true});
        edits_.push_back({*statement.elif_colon, "):", true});
      } else if (!statement.follows_on) {
        edits_.push_back(
            {statement.opening, fmt::format("{}.set_bit({}, 0, true); ", bits, probes.count++)});
      }
      if (const auto name = statement.function)
        probes.lines.push_back({line_of(*name), probes.count - 1, std::string(text(*name))});
      probes.lines.push_back({line_of(statement.first), probes.count - 1});
    }
  }

  [[nodiscard]] bool matches(std::size_t at, std::string_view words) const {
    for (; words.starts_with(text(at)) && !text(at).empty(); ++at) {
      words.remove_prefix(text(at).size());
      if (!words.starts_with(' ')) return words.empty();
      words.remove_prefix(1);
    }
    return false;
  }

  void report_use(std::size_t at) {
    const auto* const use = std::ranges::find_if(kUnfaithfulUses, [&](const Unfaithful& each) {
      return text(at).starts_with(each.tokens[0]) && matches(at, each.tokens);
    });
    if (use == kUnfaithfulUses.end()) return;
    const std::string arguments = fmt::format("{}, {}, {}", use - kUnfaithfulUses.begin(),
                                              json_string(options_.resource), line_of(at));
    const auto after = std::ranges::upper_bound(statements_, at, {}, &Statement::first);
    if (after != statements_.begin() && at < (after - 1)->end) {
      edits_.push_back({(after - 1)->opening, fmt::format("{}.use({}); ", stand_ins_, arguments)});
    } else if (is(at + 2, "new") && is(at + 4, ")") && !is(at - 1, ".")) {
      // A member's first value is no statement. Both branches keep its type.
      edits_.push_back({at, "("});
      edits_.push_back(
          {at + 4,
           fmt::format(") if {}.is_used({}) else {}.new())", stand_ins_, arguments, text(at)),
           true});
    }
  }

  void replace_class_call(std::size_t at) {
    if (!is(at + 1, ".") || is(at - 1, ".")) return;
    for (const StandIn& stand_in : kStandIns) {
      if (!is(at, stand_in.owner) || !is(at + 2, stand_in.method)) continue;
      edits_.push_back({at, stand_ins_, true});
      if (!stand_in.name.empty()) edits_.push_back({at + 2, std::string(stand_in.name), true});
    }
  }

  void replace_seed(std::size_t at) {
    if (is(at, "seed") && is(at + 1, "(") && !is(at - 1, ".") && !own_functions_.contains("seed"))
      edits_.push_back({at, stand_ins_ + ".seed_with", true});
  }

  void replace_object_call(std::size_t at) {
    if (!is(at + 1, "(") || !is(at + 2, ")") || is(at - 1, "func")) return;
    if (std::ranges::count(kObjectMethods, text(at)) == 0 &&
        (!options_.has_window || std::ranges::count(kPointerMethods, text(at)) == 0)) {
      return;
    }
    const std::string call = fmt::format("{}.object_{}", stand_ins_, text(at));
    if (is(at - 1, ".")) {
      const std::optional<std::size_t> object = start_of_operand(at - 1);
      if (!object || (is(*object, "super") && *object + 2 == at)) return;
      edits_.push_back({*object, call + "("});
      for (const std::size_t dropped : {at - 1, at, at + 1}) edits_.push_back({dropped, "", true});
    } else if (own_functions_.contains(text(at))) {
      return;
    } else if (is(at, "randomize")) {
      edits_.push_back({at, stand_ins_ + ".seed_afresh", true});
    } else {
      edits_.push_back({at, call, true});
      edits_.push_back({at + 2, "self)", true});
    }
  }

  [[nodiscard]] bool ends_operand(std::size_t at) const {
    using Kind = ScriptToken::Kind;
    constexpr std::array<std::string_view, 12> kBeforeOperands{"and", "await",  "elif",  "else",
                                                               "if",  "in",     "match", "not",
                                                               "or",  "return", "when",  "while"};
    if (at >= tokens_.size()) return false;
    const ScriptToken& token = tokens_[at];
    if (token.kind == Kind::name)
      return is(at - 1, ".") || std::ranges::count(kBeforeOperands, token.text) == 0;
    return token.kind == Kind::get_node || token.is_quoted() || is_closing(at);
  }

  [[nodiscard]] bool is_closing(std::size_t at) const {
    return is(at, ")") || is(at, "]") || is(at, "}");
  }

  /// The first token of the chain of names, calls and indices that stands before `dot`.
  [[nodiscard]] std::optional<std::size_t> start_of_operand(std::size_t dot) const {
    // No real chain is longer, and the bound keeps the time linear.
    constexpr std::size_t kLongestChain = 2000;
    for (std::size_t at = dot - 1; ends_operand(at) && dot - at < kLongestChain;) {
      if (is_closing(at)) {
        const std::uint32_t depth = tokens_[at].depth;
        do --at;
        while (at < tokens_.size() && tokens_[at].depth > depth && dot - at < kLongestChain);
        if (at >= tokens_.size() || tokens_[at].depth > depth) break;
        if (is(at, "{") || !ends_operand(at - 1)) return at;
        --at;
      } else if (is(at - 1, ".")) {
        at -= 2;
      } else {
        return at;
      }
    }
    return std::nullopt;
  }

  std::string_view script_;
  const RewriteOptions& options_;
  std::vector<ScriptToken> tokens_;
  std::vector<Statement> statements_;
  std::set<std::string_view> own_functions_;
  std::vector<Edit> edits_;
  std::string stand_ins_ = fmt::format("preload(\"res://{}stand_ins_godot4.gd\")", kRecorderFolder);
};

}  // namespace

std::span<const Unfaithful> unfaithful_uses() { return kUnfaithfulUses; }

std::string rewrite_script(std::string_view script, const RewriteOptions& options) {
  return ScriptRewriter(script, options).rewrite();
}

std::uint64_t rewrite_version() {
  std::uint64_t version = digest_after(0, SORTIE_VERSION);
  for (const StandIn& stand_in : kStandIns) version = digest_after(version, stand_in.method);
  for (const Unfaithful& use : kUnfaithfulUses) version = digest_after(version, use.tokens);
  return version;
}

}  // namespace sortie::record
