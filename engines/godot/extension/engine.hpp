#pragma once

#include <gdextension_interface.h>

#include <string>

namespace sortie::godot {

/// The functions of Godot's C interface that the extension uses, under their own names.
struct Engine {
  GDExtensionClassLibraryPtr library;
  GDExtensionInterfacePrintError print_error;
  GDExtensionInterfaceGlobalGetSingleton global_get_singleton;
  GDExtensionInterfaceVariantNewCopy variant_new_copy;
  GDExtensionInterfaceVariantDestroy variant_destroy;
  GDExtensionInterfaceVariantConstruct variant_construct;
  GDExtensionInterfaceVariantCall variant_call;
  GDExtensionInterfaceVariantSet variant_set;
  GDExtensionInterfaceVariantGet variant_get;
  GDExtensionInterfaceVariantGetType variant_get_type;
  GDExtensionInterfaceVariantStringify variant_stringify;
  GDExtensionInterfaceVariantCanConvertStrict variant_can_convert_strict;
  GDExtensionInterfaceVariantGetPtrDestructor variant_get_ptr_destructor;
  GDExtensionInterfaceGetVariantGetInternalPtrFunc variant_get_ptr_internal_getter;
  GDExtensionInterfaceGetVariantFromTypeConstructor get_variant_from_type_constructor;
  GDExtensionInterfaceGetVariantToTypeConstructor get_variant_to_type_constructor;
  GDExtensionInterfaceStringNewWithUtf8CharsAndLen2 string_new_with_utf8_chars_and_len2;
  GDExtensionInterfaceStringToUtf8Chars string_to_utf8_chars;
  GDExtensionInterfaceStringNameNewWithUtf8Chars string_name_new_with_utf8_chars;
  GDExtensionInterfacePackedByteArrayOperatorIndexConst packed_byte_array_operator_index_const;
  GDExtensionInterfacePackedInt64ArrayOperatorIndex packed_int64_array_operator_index;
  GDExtensionInterfacePackedFloat32ArrayOperatorIndex packed_float32_array_operator_index;
  GDExtensionInterfacePackedVector2ArrayOperatorIndex packed_vector2_array_operator_index;
  GDExtensionInterfaceRefSetObject ref_set_object;
  GDExtensionInterfaceObjectSetInstance object_set_instance;
  GDExtensionInterfaceObjectMethodBindPtrcall object_method_bind_ptrcall;
  GDExtensionInterfaceClassdbConstructObject2 classdb_construct_object2;
  GDExtensionInterfaceClassdbGetMethodBind classdb_get_method_bind;
  GDExtensionInterfaceClassdbRegisterExtensionClass5 classdb_register_extension_class5;
  GDExtensionInterfaceClassdbRegisterExtensionClassMethod classdb_register_extension_class_method;
  GDExtensionInterfaceClassdbUnregisterExtensionClass classdb_unregister_extension_class;
};

/// Set once, when Godot loads the library.
inline Engine engine;

/// False if this Godot lacks one of them.
bool find_engine_functions(GDExtensionInterfaceGetProcAddress look_up);

void log_error(const std::string& message);

}  // namespace sortie::godot
