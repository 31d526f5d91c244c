#!/usr/bin/env bash
# Unpacks Debian's source package of Dear ImGui into the folder given. conda-forge has only native
# binaries. Off Debian this does nothing, and CMake fetches the same release from upstream.
set -euo pipefail
grep -qs '^ID=debian' /etc/os-release || exit 0

target=$1
archive=imgui_1.90.1+ds.orig.tar.xz
sha256=ecce377df0f90b292f15dcbd83d438bddc162b2388c881132bde18c787572a1c

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
mkdir -p lists/partial cache parts

# Private lists need no root. The checksum, not apt's keyring, vouches for the archive.
mirror=$(apt-get indextargets --no-release-info --format '$(REPO_URI)' | grep '/debian/$' | sed -n 1p)
echo "deb-src [trusted=yes] $mirror trixie main" >sources.list
options=(-qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/parts"
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work/cache" -o "APT::Sandbox::User=$(id -un)")
apt-get "${options[@]}" update
apt-get "${options[@]}" source --download-only imgui
echo "$sha256  $archive" | sha256sum --check --quiet

mkdir -p "$target"
tar -xf "$archive" -C "$target" --strip-components=1
