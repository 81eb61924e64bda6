# Shortcuts. premake5.lua describes the build, and docs/building.md these targets and settings.

BUILD ?= build
CONFIG ?= release
export BUILD CONFIG CC CXX

OUTPUT = $(abspath $(BUILD))$(if $(filter release,$(CONFIG)),,/$(CONFIG))
C_TESTS = $(basename $(notdir $(wildcard tests/c/*_test.c)))
# They are built apart, since link-time optimization would compile the runtime again for each.
# With STRICT=1 that is the build which the checks share, so that CI compiles it once.
ifeq ($(STRICT),1)
BUILD_PLAIN = .ci/variant gcc >/dev/null
PLAIN = $(abspath $(BUILD))/check/gcc
else
BUILD_PLAIN = BUILD="$(BUILD)/plain" LTO=0 .ci/build
PLAIN = $(abspath $(BUILD))/plain$(if $(filter release,$(CONFIG)),,/$(CONFIG))
endif
PLAIN_TESTS = $(PLAIN)/tests
LIBRARIES = public-gait public-gait-adapters public-gait-lua
SHIPPED = gait gait-play $(LIBRARIES)
export GAIT = $(OUTPUT)/bin/gait

# The quick ones come first, to fail early, and then the longest, so that all end at about the same time.
CHECKS = check-format lint layers sanitize determinism test-install tidy fuzz races types strict check-docs test-window browser editor macos-compiles
# Too slow for CI.
MORE_CHECKS = sanitize-all analyze determinism-more fuzz-more test-explore test-web test-module test-love test-windows

.PHONY: all library install uninstall package deps demo window play test test-c $(C_TESTS) bench pin-hashes docs gallery format clean
.PHONY: windows web module love
.PHONY: check $(CHECKS) check-more $(MORE_CHECKS)
MAKEFLAGS += --silent --no-print-directory

all:
	.ci/build gait

library:
	.ci/build $(LIBRARIES)

install:
	.ci/install build play
	.ci/build $(SHIPPED)
	.ci/stage

uninstall:
	.ci/stage --remove

package:
	.ci/install build play package
	.ci/build $(SHIPPED)
	.ci/package

windows:
	.ci/zip

test-windows:
	.ci/install build test xvfb
	.ci/build gait
	GAIT_ZIP=$$(.ci/zip) && export GAIT_ZIP && .ci/wine lua5.4 tests/windows/zip_test.lua

web:
	.ci/playground

module love:
	.ci/$@

deps:
	.ci/install build test

demo:
	.ci/install build
	.ci/build gait
	"$(GAIT)" run scripts/scenarios/tour.lua

window:
	.ci/install build play
	.ci/build gait gait-play

play: window
	"$(GAIT)" play park

test: deps
	.ci/build gait
	$(BUILD_PLAIN) $(C_TESTS) gait-bench
	C_TESTS_IN="$(PLAIN_TESTS)" GAIT_BENCH="$(PLAIN)/bin/gait-bench" tests/run "$(OUTPUT)"

test-c: deps
	$(BUILD_PLAIN) $(C_TESTS)
	C_TESTS_IN="$(PLAIN_TESTS)" tests/run . c

$(C_TESTS): deps
	$(BUILD_PLAIN) $@
	"$(PLAIN_TESTS)/$@"

bench:
ifdef BENCHMARK
	.ci/install build test
	.ci/build gait-bench >&2
	"$(OUTPUT)/bin/gait-bench" $(BENCHMARK)
else
	.ci/install build test bench
	.ci/build gait gait-bench bench-bullet
	web="$(OUTPUT)/web/runtime"; .ci/web-runtime "$$web" || { web=; echo "The table will lack WebAssembly." >&2; }; \
	GAIT_WEB="$$web" GAIT_BENCH="$(OUTPUT)/bin/gait-bench" BENCH_BULLET="$(OUTPUT)/bin/bench-bullet" lua5.4 tests/bench/table.lua
endif

# Two at a time, because each has stretches that use one core.
check:
	.ci/install build test format lint tidy clang fuzz aarch64 windows wine cross play xvfb package hosts $(if $(CHROMIUM),,web)
	$(MAKE) --jobs=2 --keep-going --output-sync=target $(CHECKS)
	echo "All checks passed"

check-more:
	.ci/install build test tidy clang fuzz play
	$(MAKE) --jobs=2 --keep-going --output-sync=target $(MORE_CHECKS)
	echo "All further checks passed"

strict:
	.ci/install build test play
	.ci/variant gcc gait gait-play gait-bench $(C_TESTS) >/dev/null

test-window:
	.ci/install build test play xvfb
	output=$$(.ci/variant gcc gait gait-play) && GAIT="$$output/bin/gait" lua5.4 tests/window/play_test.lua

test-web:
	tests/playground/run

test-module test-love:
	tests/$(@:test-%=%)/run

macos-compiles:
	.ci/install build
	.ci/variant macos libgait libgait_adapters libgait_recast libgait_lua libgait_tools >/dev/null

test-explore: all
	"$(GAIT)" run tests/explore/many_courses.lua

test-install:
	.ci/install build test play package clang hosts
	.ci/build $(SHIPPED)
	lua5.4 tests/install/install_test.lua

layers:
	.ci/install build test
	output=$$(.ci/variant gcc $(LIBRARIES)) && .ci/exports "$$output/generated" "$$output/lib/public"
	.ci/arrows

browser:
	.ci/install build test $(if $(CHROMIUM),,web)
	output=$$(.ci/variant gcc gait) && GAIT="$$output/bin/gait" lua5.4 tests/browser/report_test.lua

editor:
	.ci/install build test
	output=$$(.ci/variant gcc gait) && GAIT="$$output/bin/gait" .ci/editor

sanitize:
	.ci/install build test fuzz
	output=$$(.ci/variant asan gait gait-bench $(C_TESTS)) && \
	GAIT_BENCH="$$output/bin/gait-bench" tests/run "$$output" sample lua threads c

sanitize-all:
	.ci/install build test
	output=$$(.ci/variant gcc-asan gait gait-bench $(C_TESTS)) && \
	GAIT_BENCH="$$output/bin/gait-bench" tests/run "$$output" rollback net cli lua threads c

# Older versions of TSan cannot start where the kernel randomizes addresses widely.
races:
	.ci/install build test fuzz
	output=$$(.ci/variant tsan gait threads_test) && setarch --addr-no-randomize tests/run "$$output" races

fuzz:
	.ci/install build fuzz
	tests/fuzz/run

fuzz-more:
	.ci/install build fuzz
	tests/fuzz/run 60

determinism:
	tests/determinism/run

determinism-more:
	tests/determinism/run clang unoptimized

analyze:
	.ci/tidy --analyze

pin-hashes: deps
	tests/determinism/run --pin

tidy lint format:
	.ci/$@

types:
	.ci/types
	.ci/module --types
	.ci/playground --types

check-format:
	.ci/format --check

docs: all
	lua5.4 .ci/reference/main.lua

gallery:
	.ci/install build
	.ci/build gait-gallery
	"$(OUTPUT)/bin/gait-gallery"

check-docs:
	.ci/install build
	output=$$(.ci/variant gcc gait) && GAIT="$$output/bin/gait" lua5.4 .ci/reference/main.lua --check

clean:
	cd "$(BUILD)" 2>/dev/null || exit 0; \
	rm -rf bin lib obj tests make generated debug sanitize plain check fuzz compile_flags.txt gait_*.deb
