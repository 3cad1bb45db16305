# shellcheck shell=bash
# Sourced by the other scripts: installs missing packages, and builds.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=${SORTIE_BUILD:-$root/build}

# install_packages LIST...: each LIST names a file in scripts/packages.
install_packages() {
  local list package missing=() sudo=()
  for list in "$@"; do
    while read -r package; do
      # A program of the same name will do: Node.js from its makers brings its own npm.
      [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] ||
        type -P "$package" >/dev/null || missing+=("$package")
    done <"$root/scripts/packages/$list.txt"
  done
  ((${#missing[@]})) || return 0
  if ! type -P apt-get >/dev/null; then
    [[ -f $build/build.ninja ]] ||
      echo "This needs your system's equivalents of these Debian packages: ${missing[*]}" >&2
    return 0
  fi
  ((EUID == 0)) || sudo=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2 </dev/null
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}

# configure [OPTION...]: quiet unless it fails.
configure() {
  local log
  log=$(cmake -S "$root" -B "$build" -G Ninja -DCMAKE_EXPORT_COMPILE_COMMANDS=ON "$@" 2>&1) || {
    echo "$log" >&2
    return 1
  }
}

# compile TARGET: progress goes to standard error, and nothing is said if there is no work.
compile() {
  ninja -C "$build" -j "$(nproc)" "$1" </dev/null |
    sed -u -E '/^ninja: (Entering|no work)|Re-checking globbed/d' >&2
}

build_program() {
  install_packages build
  [[ -f $build/build.ninja ]] || configure -DSORTIE_TESTS=OFF
  compile sortie
}

# configure_port linux|arm64|windows [OPTION...]: moves `build` to that port's folder, where the
# libraries are built in.
configure_port() {
  local options=(-DSORTIE_TESTS=OFF -DSORTIE_INSTALL=OFF -DSORTIE_WERROR=ON)
  install_packages build packaging
  if [[ $1 != linux ]]; then
    install_packages "$1"
    options+=(--toolchain "$root/cmake/$1-toolchain.cmake")
  fi
  [[ $1 != arm64 ]] || options+=(-DCMAKE_EXE_LINKER_FLAGS="-static \"-B$("$root/scripts/fetch-glibc")/arm64\"")
  options+=(-DSORTIE_SOURCES="$("$root/scripts/fetch-sources")")
  build=$build/$1
  configure "${options[@]}" "${@:2}"
}

# Prints the path of the header that the add-on is compiled against. Godot 4 itself writes it.
godot_header() {
  local folder=$build/godot-header godot
  if [[ ! -s $folder/gdextension_interface.h ]]; then
    godot=$("$root/scripts/install-godot4") || return
    mkdir -p "$folder"
    (cd "$folder" && HOME=$PWD "$godot" --headless --dump-gdextension-interface >/dev/null) || return
  fi
  realpath "$folder/gdextension_interface.h"
}

build_addon() {
  local header options=()
  install_packages build
  header=$(godot_header)
  [[ -f $build/build.ninja ]] || options=(-DSORTIE_TESTS=OFF)
  configure -DSORTIE_GODOT_HEADER="$header" "${options[@]}"
  compile sortie_godot_addon
}
