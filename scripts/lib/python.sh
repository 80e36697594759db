# shellcheck shell=bash
# Source after build.sh.

# need_python_packages FOLDER REQUIREMENT...: makes a virtual environment there, and installs into it.
need_python_packages() {
  local folder=$1
  shift
  need_packages python3 python3-venv
  [[ -x $folder/bin/pip ]] || quietly python3 -m venv "$folder"
  quietly "$folder/bin/pip" install --disable-pip-version-check "$@"
}
