#!/usr/bin/env bash
# Unpacks a Debian source package into a folder, for libraries whose source conda-forge lacks. Off
# Debian this does nothing, and CMake fetches the same release from upstream.
set -euo pipefail
grep -qs '^ID=debian' /etc/os-release || exit 0

archive=$1
sha256=$2
target=$3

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
apt-get "${options[@]}" source --download-only "${archive%%_*}"
echo "$sha256  $archive" | sha256sum --check --quiet

mkdir -p "$target"
tar -xf "$archive" -C "$target" --strip-components=1
