#include "classes.hpp"

#include <sortie/sortie.h>

#include <algorithm>
#include <deque>

namespace sortie::godot {
namespace {

/// Godot holds pointers into these until they are unregistered.
std::deque<Class> registered_classes;

GDExtensionObjectPtr construct_object(const char* class_name, std::unique_ptr<Instance> instance,
                                      bool notifies) {
  GDExtensionObjectPtr object = engine.classdb_construct_object2(StringName("RefCounted").get());
  engine.object_set_instance(object, StringName(class_name).get(), instance.release());
  if (!notifies) return object;
  // A Variant would free an object that nobody holds yet, so this one call goes by its hash.
  constexpr GDExtensionInt kNotificationHash = 4023243586;
  constexpr std::int64_t kPostInitialize = 0;
  constexpr GDExtensionBool kReversed = 0;
  const std::array<GDExtensionConstTypePtr, 2> arguments{&kPostInitialize, &kReversed};
  engine.object_method_bind_ptrcall(
      engine.classdb_get_method_bind(StringName("Object").get(), StringName("notification").get(),
                                     kNotificationHash),
      object, arguments.data(), nullptr);
  return object;
}

/// The way in from untyped code, whose arguments have not been checked.
void call_with_variants(void* described, GDExtensionClassInstancePtr instance,
                        const GDExtensionConstVariantPtr* given, GDExtensionInt count,
                        GDExtensionVariantPtr result, GDExtensionCallError* error) noexcept {
  const Method& method = *static_cast<const Method*>(described);
  const auto most = static_cast<std::int32_t>(method.parameters.size());
  if (count > most) {
    *error = {GDEXTENSION_CALL_ERROR_TOO_MANY_ARGUMENTS, 0, most};
    return;
  }
  std::vector<Variant> arguments;
  for (std::int32_t i = 0; i < most; ++i) {
    const Parameter& parameter = method.parameters[i];
    if (i >= count && !parameter.fallback) {
      *error = {GDEXTENSION_CALL_ERROR_TOO_FEW_ARGUMENTS, 0, i + 1};
      return;
    }
    arguments.push_back(i < count ? Variant::from_opaque(given[i]) : *parameter.fallback);
    if (!arguments.back().converts_to(parameter.type)) {
      *error = {GDEXTENSION_CALL_ERROR_INVALID_ARGUMENT, i, parameter.type};
      return;
    }
  }
  error->error = GDEXTENSION_CALL_OK;
  engine.variant_new_copy(result, method.call(*static_cast<Instance*>(instance), arguments).get());
}

/// The way in from typed code.
void call_with_natives(void* described, GDExtensionClassInstancePtr instance,
                       const GDExtensionConstTypePtr* given, GDExtensionTypePtr result) noexcept {
  const Method& method = *static_cast<const Method*>(described);
  std::vector<Variant> arguments;
  for (const Parameter& parameter : method.parameters) {
    const void* const value = given[arguments.size()];
    arguments.push_back(value == nullptr ? Variant() : Variant::from_native(parameter.type, value));
  }
  const Variant value = method.call(*static_cast<Instance*>(instance), arguments);
  if (method.result == kObject) {
    engine.ref_set_object(result, value.type() == kNil
                                      ? nullptr
                                      : *static_cast<GDExtensionObjectPtr*>(value.native()));
  } else if (method.result != kNil) {
    if (const auto destroy = engine.variant_get_ptr_destructor(method.result)) destroy(result);
    engine.get_variant_to_type_constructor(method.result)(result, value.get());
  }
}

void register_method(const char* class_name, Method& method) {
  constexpr std::uint32_t kDefaultUsage = 6;
  std::deque<StringName> names;
  const String no_hint;
  const auto describe = [&](const Parameter& parameter) {
    return GDExtensionPropertyInfo{parameter.type,
                                   names.emplace_back(parameter.name).get(),
                                   names.emplace_back(parameter.class_name).get(),
                                   0,
                                   no_hint.get(),
                                   kDefaultUsage};
  };
  GDExtensionPropertyInfo result =
      describe({.type = method.result, .class_name = method.result == kObject ? class_name : ""});
  std::vector<GDExtensionPropertyInfo> parameters;
  std::vector<GDExtensionVariantPtr> fallbacks;
  for (const Parameter& parameter : method.parameters) {
    parameters.push_back(describe(parameter));
    if (parameter.fallback) fallbacks.push_back(parameter.fallback->get());
  }
  std::vector<GDExtensionClassMethodArgumentMetadata> no_metadata(parameters.size());
  const GDExtensionClassMethodInfo info{
      .name = names.emplace_back(method.name).get(),
      .method_userdata = &method,
      .call_func = call_with_variants,
      .ptrcall_func = call_with_natives,
      .method_flags = GDEXTENSION_METHOD_FLAGS_DEFAULT,
      .has_return_value = method.result != kNil,
      .return_value_info = &result,
      .argument_count = static_cast<std::uint32_t>(parameters.size()),
      .arguments_info = parameters.data(),
      .arguments_metadata = no_metadata.data(),
      .default_argument_count = static_cast<std::uint32_t>(fallbacks.size()),
      .default_arguments = fallbacks.data()};
  engine.classdb_register_extension_class_method(engine.library, StringName(class_name).get(),
                                                 &info);
}

}  // namespace

bool Instance::fail(std::string message) {
  error = std::move(message);
  if (!is_quiet) log_error(error);
  return false;
}

bool Instance::check(bool went_well) { return went_well || fail(sortie_error()); }

void register_class(Class described) {
  Class& kept = registered_classes.emplace_back(std::move(described));
  kept.methods.push_back({"error", kString, {}, on<Instance>(&Instance::error)});
  const GDExtensionClassCreationInfo4 info{
      .is_exposed = 1,
      .create_instance_func =
          [](void* own, GDExtensionBool notifies) {
            const Class& type = *static_cast<const Class*>(own);
            return construct_object(type.name, type.make(), notifies != 0);
          },
      .free_instance_func = [](void* /*own*/,
                               void* instance) { delete static_cast<Instance*>(instance); },
      .class_userdata = &kept};
  engine.classdb_register_extension_class4(engine.library, StringName(kept.name).get(),
                                           StringName("RefCounted").get(), &info);
  for (Method& method : kept.methods) register_method(kept.name, method);
}

void unregister_classes() {
  for (const Class& each : registered_classes) {
    engine.classdb_unregister_extension_class(engine.library, StringName(each.name).get());
  }
  registered_classes.clear();
}

Variant make_object(const char* class_name, std::unique_ptr<Instance> instance) {
  GDExtensionObjectPtr object = construct_object(class_name, std::move(instance), true);
  return Variant::from_native(kObject, &object);
}

}  // namespace sortie::godot
