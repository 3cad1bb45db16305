include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

# Not under lib/ARCH, where a project that compiles nothing would never look.
set(package_folder "${CMAKE_INSTALL_DATADIR}/cmake/sortie")

install(TARGETS sortie EXPORT sortie_program)
install(DIRECTORY schemas/ DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie/schemas")
# The manual keeps its layout, so that its links and its examples work. It is a component so that
# scripts/release can put it in each archive.
install(DIRECTORY docs fixtures DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sortie" COMPONENT manual)
install(FILES README.md CHANGELOG.md CONTRIBUTING.md NOTICES.txt
        DESTINATION "${CMAKE_INSTALL_DATADIR}/doc/sortie" COMPONENT manual)

# The program prints its own man page and completions, so they cannot fall behind its flags.
if(NOT CMAKE_CROSSCOMPILING)
  install(CODE "set(program \"$<TARGET_FILE:sortie>\")
                set(scratch \"${PROJECT_BINARY_DIR}/manuals\")
                set(data \"${CMAKE_INSTALL_DATADIR}\")
                set(man \"${CMAKE_INSTALL_MANDIR}\")")
  install(SCRIPT cmake/InstallManuals.cmake)
endif()

# The library is an export of its own, so that a project that only runs the program needs none of
# the packages that the library links to.
set(library_layers sortie_runtime sortie_os sortie_formats sortie_trace sortie_project sortie_load sortie_analysis)
foreach(layer IN LISTS library_layers)
  string(REPLACE "sortie_" "private_" export_name ${layer})
  set_target_properties(${layer} PROPERTIES EXPORT_NAME ${export_name})
endforeach()
install(TARGETS sortie_library ${library_layers} EXPORT sortie_library
        ARCHIVE DESTINATION "${CMAKE_INSTALL_LIBDIR}/sortie"
        INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
# Optional, since scripts/run builds the program alone.
install(TARGETS sortie_c EXPORT sortie_c OPTIONAL INCLUDES DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES engines/dotnet/Sortie.cs DESTINATION "${CMAKE_INSTALL_DATADIR}/sortie/dotnet")
if(TARGET sortie_godot_addon)
  install(DIRECTORY "${PROJECT_BINARY_DIR}/addons" DESTINATION "${CMAKE_INSTALL_LIBDIR}/sortie/godot"
          OPTIONAL)
endif()
install(DIRECTORY lib/include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")

install(EXPORT sortie_program NAMESPACE sortie:: FILE Program.cmake DESTINATION "${package_folder}")
install(EXPORT sortie_library NAMESPACE sortie:: FILE Library.cmake DESTINATION "${package_folder}")
install(EXPORT sortie_c NAMESPACE sortie:: FILE C.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(sortieConfigVersion.cmake COMPATIBILITY AnyNewerVersion
                                 ARCH_INDEPENDENT)
install(FILES cmake/sortieConfig.cmake "${PROJECT_BINARY_DIR}/sortieConfigVersion.cmake"
              cmake/SortieFunctions.cmake cmake/LinkedLibraries.cmake
        DESTINATION "${package_folder}")
