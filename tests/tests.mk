# Tests, linters, fuzzers and benchmarks. Included by the top-level Makefile.

TOOLCHAIN = tests/toolchain/install.sh
WITH_TOOLS = eval "$$($(TOOLCHAIN) env)" && TEST_BUILD=$(abspath $(BUILD))
UNIT_TESTS = $(patsubst tests/unit/%.c,$(BUILD)/bin/test-%,$(wildcard tests/unit/*.c))
SUITES ?= tests/cli tests/real
QUICK_SUITES = $(patsubst %,tests/real/%.bats,passes kernels compile-cache loader checkouts pause link-cache) tests/cli/shim.bats
SANITIZE = -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
# install.bats makes builds of its own, and a sanitized --check-run cannot load the CPU's driver.
# The others are slow, and run little code that the rest miss.
UNSANITIZED = %/install.bats %/speedups.bats %/soundness.bats %/projects.bats %/differential.bats \
	%/manual.bats %/check-run.bats %/other-drivers.bats %/corpus.bats %/self-test.bats \
	%/reproducible.bats %/main.bats %/build-folder.bats %/remote-run.bats %/remote-cache.bats \
	%/narrow.bats tests/real/passes.bats tests/cli/explain.bats $(wildcard tests/real/fixes-*.bats)
SANITIZED_SUITES ?= $(filter-out $(UNSANITIZED),$(wildcard tests/cli/*.bats tests/real/*.bats))
FUZZERS = $(patsubst tests/fuzz/%.c,%,$(wildcard tests/fuzz/*.c))
FUZZ_SECONDS ?= 600
BENCH_SIZE ?= quick

C_FILES = $(shell find driver tests configs -name '*.[ch]' -o -name '*.[ch]pp' -o -name '*.cu')
TIDY_FILES = $(SOURCES) $(wildcard driver/preload/*.c driver/twin/*.c tests/unit/*.c tests/fuzz/*.c tests/bench/*.c tests/generators/*.c)
SCRIPTS = .ci/run $(shell find tests configs -name '*.sh' -o -name '*.bash' -o -name '*.bats')

demo:
	+@tests/demo.sh

test:
	@$(TOOLCHAIN) older
	@$(MAKE) --no-print-directory check

check: all $(UNIT_TESTS)
	@$(WITH_TOOLS) tests/run.sh $(UNIT_TESTS) $(SUITES)

# Before each commit: the unit tests, and sharing, the caches, the pause and the verdict on a real compiler.
quick:
	@$(MAKE) --no-print-directory check SUITES='$(QUICK_SUITES)'

sanitize:
	@$(MAKE) --no-print-directory check BUILD=$(BUILD)/sanitize CFLAGS='$(SANITIZE)' \
		SUITES='$(SANITIZED_SUITES)'

$(BUILD)/bin/test-%: tests/unit/%.c $(MODULES)
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -lcmocka -o $@

$(BUILD)/bin/fuzz-argv: WRAPPED = -Wl,--wrap=probe_run
$(BUILD)/bin/fuzz-%: tests/fuzz/%.c $(MODULES) | $(DATA)
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CFLAGS) -fsanitize=fuzzer $^ $(WRAPPED) $(LIBS) -o $@

# FUZZ_SECONDS=0 only replays the kept inputs.
fuzz:
	@$(MAKE) --no-print-directory BUILD=$(BUILD)/fuzz CC=clang \
		CFLAGS='$(SANITIZE) -fsanitize=fuzzer-no-link' $(FUZZERS:%=$(BUILD)/fuzz/bin/fuzz-%)
	@tests/fuzz/run.sh $(BUILD)/fuzz $(FUZZ_SECONDS) $(FUZZERS)

$(BUILD)/bin/bench-overhead: tests/bench/overhead.c
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CFLAGS) $< -o $@

# log.sh is last, since it fails when it misses its goal.
bench: export TEST_BUILD = $(abspath $(BUILD))
bench: all $(BUILD)/bin/bench-overhead
	@tests/bench/overhead.sh
	@tests/bench/objects.sh
	@tests/bench/journal.sh
	@tests/bench/memory.sh
	@tests/bench/kernels.sh
	@tests/bench/cache.sh
	@tests/bench/edits.sh
	@tests/bench/compiles.sh
	@tests/bench/builds.sh $(BENCH_SIZE)
	@tests/bench/remote.sh $(BENCH_SIZE)
	@tests/bench/log.sh

matrix: all
	@$(WITH_TOOLS) tests/matrix.sh

differential: all
	@$(WITH_TOOLS) tests/differential/compare.sh 1 2000

corpus: all
	@$(WITH_TOOLS) tests/corpus/compare.sh 1 3000
	@$(WITH_TOOLS) tests/corpus/edits.sh 1 500

generators: all
	@$(WITH_TOOLS) tests/generators/link-lines.sh 1 500
	@$(WITH_TOOLS) tests/generators/write-failures.sh 1 all
	@$(WITH_TOOLS) tests/generators/edits.sh 1 2000
	@$(WITH_TOOLS) tests/generators/broken-runs.sh 1 100

format:
	clang-format -i $(C_FILES)

lint: $(DIAGNOSTICS_PAGE) $(TIDY_FILES:%=tidy/%)
	clang-format --dry-run --Werror $(C_FILES)
	shellcheck -x -P SCRIPTDIR $(SCRIPTS)
	mandoc -Tlint -Wwarning man/*.[1-9] $(DIAGNOSTICS_PAGE)

tidy/%:
	@clang-tidy --quiet $* -- $(OWN_CFLAGS) -Werror 2>&1 | { ! grep -v 'warnings\? generated'; }
