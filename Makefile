TOOLCHAIN := $(CURDIR)/.toolchain
export PATH := $(TOOLCHAIN)/env/bin:$(CURDIR)/node_modules/.bin:$(PATH)
export EM_BINARYEN_ROOT := $(TOOLCHAIN)/binaryen
CORES := $(shell getconf _NPROCESSORS_ONLN)
SHELL := /usr/bin/env bash
.SHELLFLAGS := -euo pipefail -c
.DELETE_ON_ERROR:
.PHONY: build run test wasm native unit-tests page-tests lint format reference fuzz bench clean

build: wasm
	node tools/bundle.ts

run: build
	node dist/saddle.js serve

test: lint unit-tests page-tests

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

$(TOOLCHAIN)/ready: tools/set-up.sh tools/imgui-source.sh
	tools/set-up.sh
	rm -rf build
	touch $@

node_modules/ready: package-lock.json | $(TOOLCHAIN)/ready
	npm ci --ignore-scripts --include=dev --no-audit --no-fund --loglevel=error
	touch $@

# Latin, Greek, Cyrillic and the signs of mathematics.
CHARACTERS := 20-7e,a0-17f,391-3c9,401,410-44f,451,1d40,2010-2016,2018-2026,2032,2070-208e,20ac,2113,2190-2194,2202,2211,2212,221a,221e,222b,2248,2260,2264,2265,27e8,27e9
build/fonts/%.ttf: node_modules/ready
	mkdir -p $(@D)
	pyftsubset node_modules/source-sans/TTF/SourceSans3-$*.ttf --unicodes=$(CHARACTERS) --no-hinting --layout-features= --output-file=$@

build/wasm/build.ninja: $(TOOLCHAIN)/ready | node_modules/ready
	emcmake cmake -G Ninja -B $(@D) --log-level=WARNING

wasm: build/wasm/build.ninja build/fonts/Regular.ttf build/fonts/Semibold.ttf
	cmake --build build/wasm --parallel $(CORES)

build/native/build.ninja: $(TOOLCHAIN)/ready
	cmake -G Ninja -B $(@D) -DCMAKE_CXX_COMPILER=clang++ --log-level=WARNING

native: build/native/build.ninja
	cmake --build build/native --parallel $(CORES)

reference: native
	WRITE_REFERENCE=1 build/native/unit_tests --gtest_filter=Reference.*

FUZZ_SECONDS ?= 300
fuzz: $(TOOLCHAIN)/ready
	cmake -G Ninja -B build/fuzz -DCMAKE_CXX_COMPILER=clang++ -DFUZZ=ON --log-level=WARNING
	cmake --build build/fuzz --parallel $(CORES)
	mkdir -p build/fuzz/corpus
	build/fuzz/fuzz -max_total_time=$(FUZZ_SECONDS) -max_len=1500 -timeout=20 -artifact_prefix=tests/fuzz/corpus/ \
	  build/fuzz/corpus tests/fuzz/corpus web/gallery

$(TOOLCHAIN)/peers/ready: $(TOOLCHAIN)/ready tests/bench/package-lock.json
	micromamba create --quiet --yes --override-channels --channel conda-forge --prefix $(@D) python=3.13 numpy scipy jax
	npm ci --prefix tests/bench --ignore-scripts --no-audit --no-fund --loglevel=error
	touch $@

bench: build $(TOOLCHAIN)/peers/ready
	tools/browsers.sh node tests/bench/main.js $(ONLY)

clean:
	rm -rf build dist test-results
