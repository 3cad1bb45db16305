#pragma once

#include <array>
#include <concepts>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "engine.hpp"

namespace sortie::godot {

using Type = GDExtensionVariantType;
inline constexpr Type kNil = GDEXTENSION_VARIANT_TYPE_NIL;
inline constexpr Type kBool = GDEXTENSION_VARIANT_TYPE_BOOL;
inline constexpr Type kInt = GDEXTENSION_VARIANT_TYPE_INT;
inline constexpr Type kFloat = GDEXTENSION_VARIANT_TYPE_FLOAT;
inline constexpr Type kString = GDEXTENSION_VARIANT_TYPE_STRING;
inline constexpr Type kVector2 = GDEXTENSION_VARIANT_TYPE_VECTOR2;
inline constexpr Type kVector2i = GDEXTENSION_VARIANT_TYPE_VECTOR2I;
inline constexpr Type kRect2 = GDEXTENSION_VARIANT_TYPE_RECT2;
inline constexpr Type kObject = GDEXTENSION_VARIANT_TYPE_OBJECT;
inline constexpr Type kDictionary = GDEXTENSION_VARIANT_TYPE_DICTIONARY;
inline constexpr Type kArray = GDEXTENSION_VARIANT_TYPE_ARRAY;
inline constexpr Type kBytes = GDEXTENSION_VARIANT_TYPE_PACKED_BYTE_ARRAY;
inline constexpr Type kStrings = GDEXTENSION_VARIANT_TYPE_PACKED_STRING_ARRAY;

// As a single-precision build of Godot lays them out.
struct Vector2 {
  float x = 0, y = 0;
};
struct Vector2i {
  std::int32_t x = 0, y = 0;
};

inline Vector2 vector2(double x, double y) {
  return {static_cast<float>(x), static_cast<float>(y)};
}

/// Godot's String or StringName, each of which is one pointer.
template <Type kType>
class Text {
 public:
  Text() = default;
  explicit Text(std::string_view text) {
    if constexpr (kType == kString) {
      engine.string_new_with_utf8_chars_and_len2(get(), text.data(), std::ssize(text));
    } else {
      engine.string_name_new_with_utf8_chars(get(), std::string(text).c_str());
    }
  }
  Text(const Text&) = delete;
  Text& operator=(const Text&) = delete;
  ~Text() { engine.variant_get_ptr_destructor(kType)(get()); }

  [[nodiscard]] void* get() const { return &pointer_; }

 private:
  mutable void* pointer_ = nullptr;
};

using String = Text<kString>;
using StringName = Text<GDEXTENSION_VARIANT_TYPE_STRING_NAME>;

/// Any of Godot's values. Methods are called by name, so no version's hashes are built in.
class Variant {
 public:
  Variant() = default;
  Variant(bool value) : Variant(from_native(kBool, &value)) {}
  template <std::integral Integer>
  Variant(Integer value) : Variant(from_integer(static_cast<std::int64_t>(value))) {}
  Variant(double value) : Variant(from_native(kFloat, &value)) {}
  Variant(Vector2 value) : Variant(from_native(kVector2, &value)) {}
  Variant(Vector2i value) : Variant(from_native(kVector2i, &value)) {}
  Variant(const char* text) : Variant(from_native(kString, String(text).get())) {}
  Variant(const std::string& text) : Variant(from_native(kString, String(text).get())) {}
  Variant(const Variant& other) { engine.variant_new_copy(get(), other.get()); }
  Variant(Variant&& other) noexcept : storage_(std::exchange(other.storage_, {})) {}
  Variant& operator=(Variant other) noexcept {
    storage_.swap(other.storage_);
    return *this;
  }
  ~Variant() { engine.variant_destroy(get()); }

  /// A copy of a value that is laid out as Godot lays out `type`.
  static Variant from_native(Type type, const void* value);
  static Variant from_opaque(GDExtensionConstVariantPtr variant);
  /// What `Type(arguments)` gives in GDScript.
  static Variant construct(Type type, std::initializer_list<Variant> arguments = {});
  static Variant dictionary(std::initializer_list<std::pair<const char*, Variant>> entries);
  /// One of the engine's singletons, such as "ClassDB".
  static Variant singleton(const char* name);
  /// Calls a static method of one of the engine's classes: the first two arguments name them.
  static Variant call_static(std::initializer_list<Variant> arguments);

  [[nodiscard]] Type type() const { return engine.variant_get_type(get()); }
  [[nodiscard]] bool converts_to(Type to) const {
    return engine.variant_can_convert_strict(type(), to) != 0;
  }

  /// Null if there is no such method.
  Variant call(const char* method, std::initializer_list<Variant> arguments = {}) const;
  /// An item, an entry or a property. Null if there is none.
  [[nodiscard]] Variant at(const Variant& key) const;

  // Each of these converts, as GDScript would.
  [[nodiscard]] bool boolean() const { return plain<bool>(kBool); }
  [[nodiscard]] std::int64_t integer() const { return plain<std::int64_t>(kInt); }
  [[nodiscard]] double number() const { return plain<double>(kFloat); }
  [[nodiscard]] Vector2 vector() const { return plain<Vector2>(kVector2); }
  [[nodiscard]] Vector2i cell() const { return plain<Vector2i>(kVector2i); }
  [[nodiscard]] std::string text() const;
  /// The items of any array, as text.
  [[nodiscard]] std::vector<std::string> texts() const;

  /// The value itself, as Godot lays out its type. Not for null.
  [[nodiscard]] void* native() const {
    return engine.variant_get_ptr_internal_getter(type())(get());
  }
  [[nodiscard]] GDExtensionVariantPtr get() const { return storage_.data(); }

 private:
  static Variant from_integer(std::int64_t value) { return from_native(kInt, &value); }

  template <class Plain>
  [[nodiscard]] Plain plain(Type as) const {
    const Variant converted = construct(as, {*this});
    return converted.type() == as ? *static_cast<const Plain*>(converted.native()) : Plain();
  }

  mutable std::array<std::uint64_t, 3> storage_{};  ///< All zero is null.
};

}  // namespace sortie::godot
