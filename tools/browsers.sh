#!/usr/bin/env bash
# Runs a command where it will find Chromium, Firefox and WebKit's driver: on PATH, or named by
# CHROMIUM, FIREFOX and WEBKIT. It needs readers of PDF, SVG and video too. On Debian it installs
# what is missing; elsewhere it gives advice.
set -euo pipefail
packages=""
advice=""

found() {
  for program in "$@"; do command -v "$program" >/dev/null && return; done
  return 1
}

lacks() {
  packages="$packages $1"
  advice="$advice"$'\n'"  - $2"
}

found "${CHROMIUM:-chromium}" "${CHROMIUM:-google-chrome}" ||
  lacks chromium "Chromium or Google Chrome, not as a snap. CHROMIUM can name the program."
found "${FIREFOX:-firefox-esr}" "${FIREFOX:-firefox}" ||
  lacks firefox-esr "Firefox, not as a snap. FIREFOX can name the program."
[ "${WEBKIT:-}" = none ] || found "${WEBKIT:-WebKitWebDriver}" ||
  lacks "webkit2gtk-driver libgl1-mesa-dri libegl1 libgles2" \
    "WebKitWebDriver (Ubuntu: webkit2gtk-driver). macOS has none: WEBKIT=none skips its tests."

found pdftotext || lacks poppler-utils "Poppler's pdftotext, pdffonts and pdftoppm, which read the PDFs."
found ffprobe || lacks ffmpeg "FFmpeg and its ffprobe, which read the videos."
found rsvg-convert || lacks librsvg2-bin "librsvg's rsvg-convert, which reads the SVGs."

# WebKit has no headless mode, and even a headless Firefox has no WebGL without a display.
if [ "$(uname)" = Linux ] && [ -z "${DISPLAY:-}" ]; then
  { found xvfb-run && found xauth; } ||
    lacks "xvfb xauth libegl1 libgles2" "A display, or xvfb-run and xauth (Ubuntu: xvfb xauth)."
  set -- xvfb-run --auto-servernum --server-args="-screen 0 1600x1200x24" "$@"
fi

if [ -n "$packages" ]; then
  # Ubuntu has apt too, but other names, and its browsers are snaps, which cannot be driven.
  if ! grep -qs '^ID=debian' "${OS_RELEASE:-/etc/os-release}"; then
    echo "The tests need these, which are installed automatically only on Debian:$advice" >&2
    exit 1
  fi
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  echo "Installing$packages"
  "${as_root[@]}" apt-get update -qq
  # shellcheck disable=SC2086
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends $packages >/dev/null
fi
exec "$@"
