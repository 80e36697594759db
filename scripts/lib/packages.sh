# shellcheck shell=bash
# Installs what the scripts need. Names are Debian's; every message goes to stderr.

build_packages=(g++ cmake ninja-build pkg-config libgmp-dev libmpfr-dev libmpfi-dev libboost-dev libtbb-dev
  libfmt-dev nlohmann-json3-dev libcli11-dev libicu-dev)
# shellcheck disable=SC2034 # For the scripts that source this one.
test_packages=(libgtest-dev locales)

# need_packages NAME...: installs those that are missing. Without apt, names them and carries on,
# since they may be there under other names.
need_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "No apt here. If a step fails, install your system's equivalents of: $*" >&2
    return 0
  fi
  local name missing=() as_root=()
  for name in "$@"; do
    [[ $(dpkg-query -W -f='${db:Status-Status}' "$name" 2>/dev/null) == installed* ]] || missing+=("$name")
  done
  ((${#missing[@]} > 0)) || return 0

  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "Packages are missing, and there is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 4
    fi
    as_root=(sudo)
  fi
  echo "Installing ${missing[*]}" >&2
  local apt=("${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
  # One unreachable source fails the update, though the packages may be in another.
  quietly "${apt[@]}" update || true
  quietly "${apt[@]}" install -y --no-install-recommends "${missing[@]}" || return 4
}

# The environment of environment.yml has what the build and the tests need, and its user may have no root.
# shellcheck disable=SC2120 # Further packages are optional.
need_build_packages() {
  [[ -f ${CONDA_PREFIX:-/nowhere}/include/mpfi.h ]] || need_packages "${build_packages[@]}" "$@"
}

# quietly COMMAND...: shows the output only on failure, and leaves stdin for the user's own command.
quietly() {
  local output status=0
  output=$("$@" 2>&1 </dev/null) || status=$?
  ((status == 0)) || printf '%s\n' "$output" >&2
  return "$status"
}
