#!/usr/bin/env bash
# Installs the pinned toolchain into .toolchain/. Nothing outside the checkout is changed.
set -euo pipefail
cd "$(dirname "$0")/.."
toolchain=$PWD/.toolchain
rm -rf "$toolchain"

install() {
  micromamba create --quiet --yes --override-channels --channel conda-forge --prefix "$toolchain/$1" "${@:2}" >/dev/null
}
echo "Installing the toolchain into .toolchain/"
install env emscripten=4.0.9 clang-tools=21.1.8 compiler-rt=21.1.8 cmake=4.4.4 ninja=1.13.2 nodejs=26 \
  eigen=5.0.1 nlohmann_json=3.12.0 libboost-headers=1.91.0 fmt=12.2.0 gtest=1.18.0 fonttools=4.67.0 brotli-python=1.2.1
# Emscripten's package asks for Binaryen 117, with which its optimised links fail.
install binaryen binaryen=121
# Emscripten needs Clang 21, whose clang-tidy spends minutes inside Eigen.
install linter clang-tools=22.1.0 clang-22=22.1.0

# The wasm build must not see the environment's other, native, headers.
mkdir "$toolchain/headers"
for folder in eigen3/Eigen eigen3/unsupported nlohmann boost fmt gtest; do
  ln -s "../env/include/$folder" "$toolchain/headers/"
done

# Conda leaves licences in its cache, and the page must carry them.
mkdir "$toolchain/licences"
for package in eigen nlohmann_json libboost-headers fmt; do
  cached=$("$toolchain/env/bin/node" -p "require(process.argv[1]).extracted_package_dir" "$toolchain/env/conda-meta/$package"-[0-9]*.json)
  cat "$cached"/info/licenses/* >"$toolchain/licences/$package"
done

tools/debian-source.sh imgui_1.90.1+ds.orig.tar.xz \
  ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c "$toolchain/imgui"
tools/debian-source.sh libstb_0.0~git20241109.5c20573+ds.orig.tar.xz \
  a3a5820445a7dd063516bb542a5cd54ced8efc9c5a30bfbaae1bab6dec2c1a74 "$toolchain/stb"
