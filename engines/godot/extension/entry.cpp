#include "classes.hpp"

#ifdef _WIN32
#define SORTIE_GODOT_ENTRY __declspec(dllexport)
#else
#define SORTIE_GODOT_ENTRY __attribute__((visibility("default")))
#endif

namespace sortie::godot {
namespace {

/// An editor that finds a new extension starts to rewrite its help pages on a thread. If it has no
/// window it may quit first, as `--import` does, and then it aborts. Nobody reads its help, so such
/// an editor is kept from hearing of this one extension's arrival.
void spare_a_windowless_editor() {
  constexpr const char* kSignal = "extensions_reloaded";
  const Variant manager = Variant::singleton("GDExtensionManager");
  // Nobody listens yet when the extension was known from the start.
  const Variant connections = manager.call("get_signal_connection_list", {kSignal});
  for (std::int64_t index = 0; index < connections.call("size").integer(); ++index) {
    const Variant listener = connections.at(index).at("callable");
    if (listener.call("get_object").call("is_class", {"EditorNode"}).boolean() &&
        Variant::singleton("DisplayServer").call("get_name").text() == "headless") {
      manager.call("disconnect", {kSignal, listener});
      manager.call("call_deferred", {"connect", kSignal, listener});
    }
  }
}

}  // namespace
}  // namespace sortie::godot

/// The `entry_symbol` of sortie.gdextension.
extern "C" SORTIE_GODOT_ENTRY GDExtensionBool
sortie_godot_init(GDExtensionInterfaceGetProcAddress look_up, GDExtensionClassLibraryPtr library,
                  GDExtensionInitialization* initialization) {
  namespace godot = sortie::godot;
  if (!godot::find_engine_functions(look_up)) return 0;
  godot::engine.library = library;
  initialization->minimum_initialization_level = GDEXTENSION_INITIALIZATION_SCENE;
  initialization->initialize = [](void* /*user*/, GDExtensionInitializationLevel level) {
    if (level != GDEXTENSION_INITIALIZATION_SCENE) return;
    godot::register_class(godot::world_class());
    godot::register_class(godot::autotiler_class());
    godot::spare_a_windowless_editor();
  };
  initialization->deinitialize = [](void* /*user*/, GDExtensionInitializationLevel level) {
    if (level == GDEXTENSION_INITIALIZATION_SCENE) godot::unregister_classes();
  };
  return 1;
}
