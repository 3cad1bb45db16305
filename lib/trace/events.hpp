#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace sortie {

/// Text, one number, or the parts of a vector. Borrowed, as the whole of an `Event` is.
struct Value {
  std::string_view text;
  std::span<const double> numbers;
};

/// Something that happened in a run, or a named value that may have changed.
struct Event {
  enum class Type : std::uint8_t { value, spawn, removal, hit, death, phase, signal, scene, error };
  static constexpr std::array<std::string_view, 9> kTypeNames{
      "value", "spawn", "removal", "hit", "death", "phase", "signal", "scene", "error"};

  Type type = Type::value;
  std::string_view id;  ///< Empty for the run as a whole. A `removal` ends all of an id's values.
  std::string_view name;
  Value value;
};

/// Takes the events of one run, in order.
class EventSink {
 public:
  virtual ~EventSink() = default;
  virtual void take(std::int64_t tick, const Event& event) = 0;
  /// Called after every tick's events, and before that tick's frame.
  virtual void end_tick(std::int64_t /*tick*/) {}

  void take_number(std::int64_t tick, std::string_view id, std::string_view name, double number) {
    take(tick, {.id = id, .name = name, .value = {.numbers = {&number, 1}}});
  }
};

/// The named values that a run can give.
struct ValueInfo {
  std::vector<std::string> names;
  std::vector<std::string> recorded_names;  ///< Those of `names` that a recording brings.
  /// By look: the id whose values its things share, as bullets do their gun's. May be empty.
  std::vector<std::string> id_of_look;
};

/// Appends `100`, `0.25`, `(1, -2.5)` or the text. Numbers have at most `decimals` decimals.
void append_value(const Value& value, int decimals, std::string& out);

/// The numbers in a value as `append_value` writes it. Empty for text.
std::vector<double> numbers_in(std::string_view value);

/// Undoes the `'` that `csv_cell` puts before text that a spreadsheet would run as a formula.
std::string_view without_formula_guard(std::string_view cell);

/// `--values` and `--ignore-values`. A glob matches a value's name, or `ID:NAME`.
struct ValueFilter {
  std::vector<std::string> kept;  ///< Empty keeps all.
  std::vector<std::string> ignored;

  [[nodiscard]] static bool matches(std::string_view glob, std::string_view id,
                                    std::string_view name);
  [[nodiscard]] bool keeps(std::string_view id, std::string_view name) const;
};

/// A map from ids, which can be asked with a `std::string_view`.
struct IdHash : std::hash<std::string_view> {
  using is_transparent = void;
};
template <class Mapped>
using IdMap = std::unordered_map<std::string, Mapped, IdHash, std::equal_to<>>;

/// The entry of `map` for `id`, which is added if it is new.
template <class Mapped>
Mapped& entry_for(IdMap<Mapped>& map, std::string_view id) {
  const auto found = map.find(id);
  return found != map.end() ? found->second : map[std::string(id)];
}

}  // namespace sortie
