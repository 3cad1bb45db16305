# Run while installing, with `program`, `scratch`, `data` and `man` set.
function(sortie_install_printed folder name)
  execute_process(COMMAND "${program}" ${ARGN} -o "${scratch}/${name}" COMMAND_ERROR_IS_FATAL ANY)
  if(NOT IS_ABSOLUTE "${folder}")
    set(folder "${CMAKE_INSTALL_PREFIX}/${folder}")
  endif()
  file(INSTALL "${scratch}/${name}" DESTINATION "${folder}")
  set(CMAKE_INSTALL_MANIFEST_FILES "${CMAKE_INSTALL_MANIFEST_FILES}" PARENT_SCOPE)
endfunction()

# Under /usr, Debian's zsh looks only in vendor-completions.
set(zsh site-functions)
if(CMAKE_INSTALL_PREFIX MATCHES "/usr$" AND EXISTS /etc/debian_version)
  set(zsh vendor-completions)
endif()

sortie_install_printed("${man}/man1" sortie.1 man)
sortie_install_printed("${data}/bash-completion/completions" sortie completions bash)
sortie_install_printed("${data}/zsh/${zsh}" _sortie completions zsh)
sortie_install_printed("${data}/fish/vendor_completions.d" sortie.fish completions fish)
