# shellcheck shell=bash
# Sourced by the scripts that fetch from Debian without touching the system's packages.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/sortie

# The archive from which this system takes its own release.
debian_archive() {
  local own
  own=$(sed -n 's/^VERSION_CODENAME=//p' /etc/os-release)
  # shellcheck disable=SC2016
  apt-get indextargets --no-release-info --format '$(REPO_URI)' "Release: $own" | sed -n 1p
}

# private_apt FOLDER TYPE RELEASE...: writes FOLDER/apt.conf, for an apt that believes nothing is
# installed and keeps all its files in FOLDER. TYPE is deb or deb-src. It fails except on Debian.
private_apt() {
  local archive release keys=/usr/share/keyrings/debian-archive-keyring.gpg
  [[ -f $keys ]] && archive=$(debian_archive) && [[ -n $archive ]] || return 1
  mkdir -p "$1"/{lists,archives}/partial "$1/no-sources"
  touch "$1/status"
  for release in "${@:3}"; do echo "$2 [signed-by=$keys] $archive $release main"; done >"$1/sources.list"
  cat >"$1/apt.conf" <<END
Dir::Etc { SourceList "$1/sources.list"; SourceParts "$1/no-sources"; };
Dir::State { Lists "$1/lists"; status "$1/status"; };
Dir::Cache "$1";
APT { Install-Recommends "false"; Sandbox::User "$(id -un)"; };
Acquire::Languages "none";
Debug::NoLocking "true";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
END
  apt-get -qq -c "$1/apt.conf" update --error-on=any
}

# cached FOLDER MAKER: runs `MAKER DRAFT` unless FOLDER is there. One run makes it while the others
# wait, and it gets its name only when it is whole, so an interrupted run leaves nothing to trust.
cached() {
  mkdir -p "$cache"
  {
    flock 9
    [[ ! -d $1 ]] || return 0
    echo "Unpacking into $1" >&2
    rm -rf "$1.partial"
    "$2" "$1.partial" >&2 </dev/null
    mv "$1.partial" "$1"
  } 9>"$1.lock"
}
