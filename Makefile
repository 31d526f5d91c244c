TOOLCHAIN := $(CURDIR)/.toolchain
export PATH := $(TOOLCHAIN)/env/bin:$(CURDIR)/node_modules/.bin:$(PATH)
export EM_BINARYEN_ROOT := $(TOOLCHAIN)/binaryen
CORES := $(shell getconf _NPROCESSORS_ONLN)
# The flags are here because make 3.81, which macOS has, ignores .SHELLFLAGS.
SHELL := /usr/bin/env bash -euo pipefail
.DELETE_ON_ERROR:
.PHONY: build run test browsers wasm native unit-tests page-tests lint alone format reference fuzz bench clean

build: wasm build/fonts/Math.woff2
	node tools/bundle.ts

run: build
	node dist/saddle.js serve

test: browsers lint unit-tests page-tests

# First, so that a missing browser is heard of before the build and not after it.
browsers:
	@tools/browsers.sh true

unit-tests: native
	ctest --test-dir build/native --parallel $(CORES) --output-on-failure --progress

page-tests: build
	tools/browsers.sh playwright test

SOURCES = $(shell find engine web tests -name '*.cpp' -o -name '*.h')
lint: wasm build/native/build.ninja
	@clang-format --dry-run --Werror $(SOURCES)
	biome ci --error-on-warnings
	tsc
	cmake -B build/native --log-level=WARNING
	tools/tidy.sh

format: node_modules/ready
	@clang-format -i $(SOURCES)
	biome check --write

$(TOOLCHAIN)/ready: tools/set-up.sh tools/debian-source.sh
	tools/set-up.sh
	rm -rf build
	touch $@

node_modules/ready: package-lock.json | $(TOOLCHAIN)/ready
	npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error
	touch $@

# Latin, Greek, Cyrillic and the signs of mathematics.
CHARACTERS := 20-7e,a0-17f,391-3c9,401,410-44f,451,1d40,2010-2016,2018-2026,2032,2070-208e,20ac,2113,2190-2194,2202,2211,2212,221a,221e,222b,2248,2260,2264,2265,27e8,27e9
FONTS := build/fonts/Regular.ttf build/fonts/Semibold.ttf
build/fonts/%.ttf: node_modules/ready
	mkdir -p $(@D)
	pyftsubset node_modules/source-sans/TTF/SourceSans3-$*.ttf --unicodes=$(CHARACTERS) --no-hinting --layout-features= --output-file=$@

# For formulas: brackets stretch only in a font with a MATH table, and few devices have one.
MATH_CHARACTERS := 20-7e,a0-bf,d7,f7,131,237,2c6-2dc,300-338,391-3f6,2010-2026,2032-2037,203e,2044,20d6-20d7,2102-2138,2190-21d5,2200-22f1,2308-230b,23b4-23b5,23dc-23df,27e6-27fc,2a00-2a02,2a7d-2a7e,2aaf-2ab0,1d400-1d4b5,1d538-1d550,1d6a4-1d755,1d7ce-1d7d9
build/fonts/Math.woff2: node_modules/ready
	mkdir -p $(@D)
	pyftsubset node_modules/@expo-google-fonts/noto-sans-math/400Regular/NotoSansMath_400Regular.ttf --unicodes=$(MATH_CHARACTERS) --no-hinting --layout-features=dtls,flac --flavor=woff2 --output-file=$@

build/wasm/build.ninja: $(TOOLCHAIN)/ready | node_modules/ready
	emcmake cmake -G Ninja -B $(@D) --log-level=WARNING

wasm: build/wasm/build.ninja $(FONTS)
	cmake --build build/wasm --parallel $(CORES)

build/native/build.ninja: $(TOOLCHAIN)/ready
	cmake -G Ninja -B $(@D) -DCMAKE_CXX_COMPILER=g++ --log-level=WARNING

native: build/native/build.ninja $(FONTS)
	cmake --build build/native --parallel $(CORES)

# The build joins sources, which can hide a missing include.
alone: $(TOOLCHAIN)/ready $(FONTS)
	emcmake cmake -G Ninja -B build/alone -DALONE=ON --log-level=WARNING
	cmake --build build/alone --parallel $(CORES)

reference: native
	WRITE_REFERENCE=1 build/native/unit_tests --gtest_filter=Reference.*

FUZZ_SECONDS ?= 300
fuzz: $(TOOLCHAIN)/ready $(FONTS)
	cmake -G Ninja -B build/fuzz -DCMAKE_CXX_COMPILER=clang++ -DFUZZ=ON --log-level=WARNING
	cmake --build build/fuzz --parallel $(CORES)
	mkdir -p build/fuzz/corpus
	build/fuzz/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=1500 -timeout=20 -artifact_prefix=tests/fuzz/corpus/ \
	  build/fuzz/corpus tests/fuzz/corpus web/gallery

$(TOOLCHAIN)/peers/ready: $(TOOLCHAIN)/ready tests/bench/package-lock.json
	micromamba create --quiet --yes --override-channels --channel conda-forge --prefix $(@D) python=3.13 numpy scipy jax numba
	npm ci --prefix tests/bench --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@

bench: build $(TOOLCHAIN)/peers/ready
	tools/browsers.sh node tests/bench/main.js $(ONLY)

clean:
	rm -rf build dist test-results
