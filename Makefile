VERSION = 0.3.0
BUILD ?= build
CFLAGS ?= -O2 -g

PACKAGES = yaml-0.1 libuv libpcre2-8 libelf json-c libzstd nettle
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wno-format-nonliteral -Wstrict-prototypes
OWN_CFLAGS = -std=c11 -fPIE -D_GNU_SOURCE -DXXH_INLINE_ALL -DVERSION='"$(VERSION)"' -Idriver $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES) libcurl))

LIBS = $(shell pkg-config --libs $(PACKAGES)) -lsupc++ -Wl,--as-needed -lutil -lm -ldl -pthread

SOURCES = $(filter-out driver/preload/% driver/twin/%,$(sort $(wildcard driver/*.c driver/*/*.c)))
OBJECTS = $(SOURCES:%.c=$(BUILD)/obj/%.o)
MODULES = $(filter-out %/main.o,$(OBJECTS))

# CMake seeks the LTO archiver beside the compiler: as sycl-llvm-ar for a Clang, as llvm-ar-YEAR for icpx.
ALIASES = sycl-c++ sycl-llvm-ar sycl-llvm-ranlib sycl-clang-scan-deps \
	$(foreach year,2022 2023 2024 2025 2026,llvm-ar-$(year) llvm-ranlib-$(year))
STANDINS = ocloc opencl-aot ptxas fatbinary lld
PROGRAM = $(BUILD)/bin/sycl-cc
RECORDER_PARTS = $(addprefix driver/preload/,folders.c literals.c loading.c lookups.c macros.c maths.c messages.c rebind.c slabs.c)
PRELOADS = $(patsubst driver/preload/%.c,$(BUILD)/libexec/sycl-cc/%.so,$(filter-out $(RECORDER_PARTS),$(wildcard driver/preload/*.c)))
TWIN = $(BUILD)/libexec/sycl-cc/twin
DATA = $(BUILD)/share/sycl-cc/configs $(BUILD)/share/sycl-cc/targets
DIAGNOSTICS_PAGE = $(BUILD)/share/man/man7/sycl-cc-diagnostics.7

.PHONY: all clean demo test quick check lint format sanitize fuzz bench matrix differential corpus generators
.DELETE_ON_ERROR:

all: $(PROGRAM) $(ALIASES:%=$(BUILD)/bin/%) $(STANDINS:%=$(BUILD)/libexec/sycl-cc/tools/%) \
	$(PRELOADS) $(TWIN) $(DATA) $(DIAGNOSTICS_PAGE)

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(PROGRAM): $(OBJECTS)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

# These are loaded into other programs, which have no sanitizer's runtime.
$(BUILD)/libexec/sycl-cc/%.so: driver/preload/%.c $(wildcard driver/preload/*.h driver/twin/*.h) Makefile
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(filter-out -fsanitize=%,$(CFLAGS) $(LDFLAGS)) -fPIC -shared $(filter %.c,$^) -ldl -o $@
$(BUILD)/libexec/sycl-cc/recorder.so: $(RECORDER_PARTS)

# It loads drivers, which no sanitizer would let be.
$(TWIN): $(wildcard driver/twin/*.[ch]) Makefile
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(filter-out -fsanitize=%,$(CFLAGS) $(LDFLAGS)) -pie $(filter %.c,$^) -ldl -o $@

$(ALIASES:%=$(BUILD)/bin/%): | $(PROGRAM)
	ln -sfn sycl-cc $@

$(BUILD)/libexec/sycl-cc/tools/%: | $(PROGRAM)
	@mkdir -p $(@D)
	ln -sfn ../../../bin/sycl-cc $@

$(DATA):
	@mkdir -p $(@D)
	ln -sfnr $(@F) $@

$(DIAGNOSTICS_PAGE): $(PROGRAM) $(wildcard configs/rules/*.yaml) configs/packages.yaml | $(DATA)
	@mkdir -p $(@D)
	$(PROGRAM) --list-diagnostics --man >$@

clean:
	rm -rf $(BUILD)

-include configs/packaging/install.mk
-include tests/tests.mk
-include $(OBJECTS:.o=.d)
