# Shortcuts. premake5.lua describes the build, and docs/building.md these targets and settings.

BUILD ?= build
CONFIG ?= release
export BUILD CONFIG CC CXX

OUTPUT = $(abspath $(BUILD))$(if $(filter release,$(CONFIG)),,/$(CONFIG))
C_TESTS = $(basename $(notdir $(wildcard tests/c/*_test.c)))
export GAIT = $(OUTPUT)/bin/gait

.PHONY: all library deps demo window play test-window test test-c $(C_TESTS) bench check strict browser sanitize tidy lint types check-format format clean
# Each step already uses every core.
.NOTPARALLEL:
MAKEFLAGS += --silent --no-print-directory

all:
	.ci/build gait

library:
	.ci/build libgait libgait_adapters

deps:
	.ci/install build test

demo:
	.ci/install build
	.ci/build gait
	"$(GAIT)" run scripts/scenarios/tour.lua

window:
	.ci/install build play
	.ci/build gait gait-play

# The modes are read from their files, so that editing one reloads it.
play: window
	"$(GAIT)" play levels/gym.lua --use climbing $(addprefix --use ,$(wildcard scripts/modes/*.lua))

test-window:
	.ci/install build test play xvfb
	BUILD="$(BUILD)/check" CONFIG=release WERROR=1 LTO=0 .ci/build gait gait-play
	GAIT="$(abspath $(BUILD))/check/bin/gait" lua5.4 tests/window/play_test.lua

test: deps
	.ci/build gait $(C_TESTS)
	tests/run "$(OUTPUT)"

test-c: deps
	.ci/build $(C_TESTS)
	tests/run "$(OUTPUT)" c

$(C_TESTS): deps
	.ci/build $@
	"$(OUTPUT)/tests/$@"

bench:
	.ci/install build bench
	.ci/build gait bench-bullet
	BENCH_BULLET="$(OUTPUT)/bin/bench-bullet" tests/bench/run

check: check-format lint types strict test-window browser sanitize tidy
	echo "All checks passed"

strict: deps
	BUILD="$(BUILD)/check" CONFIG=release WERROR=1 LTO=0 .ci/build gait $(C_TESTS)

browser: strict
	[ -n "$$CHROMIUM" ] || .ci/install web
	GAIT="$(abspath $(BUILD))/check/bin/gait" lua5.4 tests/browser/report_test.lua

sanitize:
	$(MAKE) test BUILD="$(BUILD)/check" CONFIG=sanitize WERROR=1 LTO=0

tidy lint types format:
	.ci/$@

check-format:
	.ci/format --check

clean:
	cd "$(BUILD)" 2>/dev/null || exit 0; \
	rm -rf bin lib obj tests make generated debug sanitize check compile_flags.txt
