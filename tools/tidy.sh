#!/usr/bin/env bash
# Runs clang-tidy on the sources of one folder: tidy.sh CLANG_TIDY BUILD_FOLDER FOLDER
#
# clang-tidy takes ten seconds to walk MLIR's headers, however short the source. So the folder is
# read as one translation unit, and its sources need distinct names for what they keep private.
set -euo pipefail

sources=()
for source in "$PWD/$3"/*.cpp; do
  # LLVM and MLIR share names such as `Value`, so a source that opens `llvm` is read alone.
  if grep -q '^using namespace llvm;' "$source"; then
    "$1" --quiet -p "$2" "$source"
  else
    sources+=("$source")
  fi
done
# Every file of operators has an object called `registered`.
flags=('-DPASTE(a,b)=a##b' '-DNUMBERED(a,b)=PASTE(a,b)' '-Dregistered=NUMBERED(registered,__COUNTER__)'
  -Wno-c2y-extensions)
for source in "${sources[@]:1}"; do
  flags+=("--include=$source")
done
exec "$1" --quiet -p "$2" "${flags[@]/#/--extra-arg=}" "${sources[0]}"
