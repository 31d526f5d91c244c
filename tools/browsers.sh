#!/usr/bin/env bash
# Runs a command where it will find Chromium and Firefox, on PATH or named by CHROMIUM and FIREFOX.
set -euo pipefail
missing=()
[ -n "${CHROMIUM:-}" ] || command -v chromium >/dev/null || missing+=(chromium)
[ -n "${FIREFOX:-}" ] || command -v firefox-esr >/dev/null || command -v firefox >/dev/null || missing+=(firefox-esr)

# Even a headless Firefox has no WebGL without a display.
if [ "$(uname)" = Linux ] && [ -z "${DISPLAY:-}" ]; then
  command -v xvfb-run >/dev/null && command -v xauth >/dev/null || missing+=(xvfb xauth libegl1 libgles2)
  set -- xvfb-run --auto-servernum "$@"
fi

if [ ${#missing[@]} -gt 0 ]; then
  if ! command -v apt-get >/dev/null; then
    echo "The tests need ${missing[*]}. Install that; CHROMIUM and FIREFOX can name the browsers." >&2
    exit 1
  fi
  as_root=(env DEBIAN_FRONTEND=noninteractive)
  [ "$(id -u)" = 0 ] || as_root=(sudo "${as_root[@]}")
  echo "Installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${missing[@]}" >/dev/null
fi
exec "$@"
