# shellcheck shell=bash
# Configures and builds the checkout that holds this file.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# configure FOLDER [CMAKE OPTION...]: a folder that is already configured keeps its generator.
configure() {
  local folder=$1 generator=()
  shift
  if [[ ! -f $folder/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  quietly cmake -S "$root" -B "$folder" ${generator[@]+"${generator[@]}"} "$@"
}

# build FOLDER [TARGET...]: a compiler takes up to 1.5 GB, so memory bounds the jobs as well as cores.
build() {
  local folder=$1 jobs memory_jobs
  shift
  jobs=$(getconf _NPROCESSORS_ONLN)
  if [[ -r /proc/meminfo ]]; then
    jobs=$(nproc)
    memory_jobs=$(awk '/^MemTotal/ { print int($2 / 1500000) }' /proc/meminfo)
    ((memory_jobs >= jobs)) || jobs=$((memory_jobs > 0 ? memory_jobs : 1))
  fi
  quietly cmake --build "$folder" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$jobs}" --target "${@:-all}"
}

# Two runs at once, as in a pipeline, must not build in one folder together.
lock_folder() {
  if ! { mkdir -p "$1" && touch "$1/.lock"; } 2>/dev/null; then
    echo "Cannot write in $1. If sudo made it, remove it, and run this again without sudo." >&2
    exit 4
  fi
  if command -v flock >/dev/null; then
    exec 9>"$1/.lock"
    flock 9
  fi
}

unlock_folder() { exec 9>&-; }

# run_tests FOLDER [CTEST OPTION...]
run_tests() {
  ctest --test-dir "$1" --parallel "$(getconf _NPROCESSORS_ONLN)" --output-on-failure --no-tests=error "${@:2}"
}
