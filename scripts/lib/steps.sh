# shellcheck shell=bash

# step COMMAND...: runs one step of CI, and says how long it took.
step() {
  local start=$SECONDS
  echo "== $*"
  "$@"
  echo "== $* took $((SECONDS - start)) s"
}
