#!/usr/bin/env bash
# Runs clang-tidy on every C++ source: the page's as wasm, and all the others as the tests build them.
set -euo pipefail
as_wasm=$(em++ --cflags -fwasm-exceptions | tr ' ' '\n' | sed 's/^/--extra-arg-before=/' | tr '\n' ' ')
# Otherwise it takes the standard library of the system's own GCC, which may be older.
as_gcc="--extra-arg=--gcc-install-dir=$(dirname "$(g++ -print-libgcc-file-name)") --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-c23-extensions"
{
  for unit in build/wasm/CMakeFiles/{render,widgets,panels,api}_*.dir/Unity/*.cxx; do echo "-p build/wasm $as_wasm --extra-arg=-Qunused-arguments $unit"; done
  for unit in build/native/CMakeFiles/*.dir/Unity/*.cxx; do echo "-p build/native $as_gcc $unit"; done
} | xargs -L 1 -P "$(getconf _NPROCESSORS_ONLN)" .toolchain/linter/bin/clang-tidy --quiet --config-file=.clang-tidy 2>&1 |
  { grep -v 'warnings generated' || true; }
