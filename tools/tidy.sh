#!/usr/bin/env bash
# Runs clang-tidy on the sources of one folder: tidy.sh CLANG_TIDY BUILD_FOLDER FOLDER
#
# clang-tidy takes ten seconds to walk MLIR's headers, however short the source. So the folder is
# read as one translation unit, and its sources need distinct names for what they keep private.
set -euo pipefail

sources=("$PWD/$3"/*.cpp)
# Every file of operators has an object called `registered`.
flags=('-DPASTE(a,b)=a##b' '-DNUMBERED(a,b)=PASTE(a,b)' '-Dregistered=NUMBERED(registered,__COUNTER__)'
  -Wno-c2y-extensions)
for source in "${sources[@]:1}"; do
  flags+=("--include=$source")
done
exec "$1" --quiet -p "$2" "${flags[@]/#/--extra-arg=}" "${sources[0]}"
