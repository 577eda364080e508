#!/usr/bin/env bash
# Prints the prefix of MLIR 22, and installs it first where it is missing.
# With --test it also sees to the programs that `make test` needs.
set -euo pipefail

find_prefix() {
  local configured
  configured=$({ llvm-config-22 --prefix || llvm-config --prefix; } 2>/dev/null || true)
  for prefix in ${MLIR_PREFIX:+"$MLIR_PREFIX"} /usr/lib/llvm-22 "$configured"; do
    if [ -f "$prefix/lib/cmake/mlir/MLIRConfig.cmake" ] && [ -x "$prefix/bin/mlir-tblgen" ] &&
      grep -qs 'set(LLVM_VERSION_MAJOR 22)' "$prefix/lib/cmake/llvm/LLVMConfig.cmake"; then
      echo "$prefix"
      return
    fi
    if [ -n "${MLIR_PREFIX:-}" ]; then
      echo "mascod: MLIR_PREFIX is $MLIR_PREFIX, which holds no MLIR 22" >&2
      return 1
    fi
  done
}

install() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  echo "mascod: installing with apt-get: $*" >&2
  if ! { command -v apt-get >/dev/null && "${as_root[@]}" apt-get update -qq &&
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
      apt-get install -y -qq --no-install-recommends "$@"; } >&2; then
    echo "mascod: could not install these. Add the repository of apt.llvm.org, or install MLIR 22" \
      "some other way and set MLIR_PREFIX to the folder that holds its bin, include and lib." >&2
    exit 1
  fi
}

prefix=$(find_prefix)
if [ -z "$prefix" ]; then
  # clang builds mascod faster than g++ does, and clang-tidy can read its precompiled header.
  install libmlir-22-dev mlir-22-tools llvm-22-dev llvm-22-tools clang-22
  prefix=$(find_prefix)
fi

if [ "${1:-}" = --test ]; then
  missing=()
  for pair in FileCheck:llvm-22-tools mlir-opt:mlir-22-tools clang++:clang-22 \
    clang-format:clang-format-22 clang-tidy:clang-tidy-22; do
    [ -x "$prefix/bin/${pair%:*}" ] || missing+=("${pair#*:}")
  done
  command -v chromium >/dev/null || missing+=(chromium)
  [ ${#missing[@]} = 0 ] || install "${missing[@]}"
fi
echo "$prefix"
