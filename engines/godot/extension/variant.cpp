#include "variant.hpp"

namespace sortie::godot {
namespace {

std::vector<GDExtensionConstVariantPtr> pointers_to(std::initializer_list<Variant> values) {
  std::vector<GDExtensionConstVariantPtr> pointers;
  pointers.reserve(values.size());
  for (const Variant& value : values) pointers.push_back(value.get());
  return pointers;
}

}  // namespace

Variant Variant::from_native(Type type, const void* value) {
  Variant made;
  engine.get_variant_from_type_constructor(type)(made.get(), const_cast<void*>(value));
  return made;
}

Variant Variant::from_opaque(GDExtensionConstVariantPtr variant) {
  Variant made;
  engine.variant_new_copy(made.get(), variant);
  return made;
}

Variant Variant::construct(Type type, std::initializer_list<Variant> arguments) {
  Variant made;
  GDExtensionCallError error{};
  engine.variant_construct(type, made.get(), pointers_to(arguments).data(),
                           static_cast<std::int32_t>(arguments.size()), &error);
  return made;
}

Variant Variant::dictionary(std::initializer_list<std::pair<const char*, Variant>> entries) {
  Variant made = construct(kDictionary);
  GDExtensionBool is_valid = 0;
  for (const auto& [key, value] : entries) {
    engine.variant_set(made.get(), Variant(key).get(), value.get(), &is_valid);
  }
  return made;
}

Variant Variant::singleton(const char* name) {
  GDExtensionObjectPtr object = engine.global_get_singleton(StringName(name).get());
  return from_native(kObject, &object);
}

Variant Variant::call_static(std::initializer_list<Variant> arguments) {
  return singleton("ClassDB").call("class_call_static", arguments);
}

Variant Variant::call(const char* method, std::initializer_list<Variant> arguments) const {
  Variant result;
  GDExtensionCallError error{};
  engine.variant_call(get(), StringName(method).get(), pointers_to(arguments).data(),
                      std::ssize(arguments), result.get(), &error);
  return result;
}

Variant Variant::at(const Variant& key) const {
  Variant result;
  GDExtensionBool is_valid = 0;
  engine.variant_get(get(), key.get(), result.get(), &is_valid);
  return result;
}

std::string Variant::text() const {
  const String string;
  engine.variant_stringify(get(), string.get());
  std::string bytes(engine.string_to_utf8_chars(string.get(), nullptr, 0), '\0');
  engine.string_to_utf8_chars(string.get(), bytes.data(), std::ssize(bytes));
  return bytes;
}

std::vector<std::string> Variant::texts() const {
  std::vector<std::string> all(call("size").integer());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = at(i).text();
  return all;
}

}  // namespace sortie::godot
