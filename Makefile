VERSION = 0.1.0
BUILD ?= build
CFLAGS ?= -O2 -g

PACKAGES = yaml-0.1 libuv libpcre2-8 libelf json-c
WARNINGS = -Wall -Wextra -Wconversion -Wshadow -Wformat=2 -Wno-format-nonliteral -Wstrict-prototypes
OWN_CFLAGS = -std=c11 -fPIE -D_GNU_SOURCE -DVERSION='"$(VERSION)"' -Idriver $(WARNINGS) \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))

# Loading shared libraries would be a quarter of what we add to a call. Distributions set
# LINK=shared, and sanitizers need it.
LINK ?= $(if $(findstring -fsanitize,$(CFLAGS)),shared,static)
LIBS = $(shell pkg-config --libs $(PACKAGES)) -lsupc++ -Wl,--as-needed -lutil -lm -ldl -pthread
LINK_shared = $(LIBS)
# libuv refers to getpwuid_r, which we never reach and which a static glibc warns about.
LINK_static = -static-pie -Wl,--wrap=getpwuid_r,--defsym=__wrap_getpwuid_r=abort \
	$(shell pkg-config --static --libs $(PACKAGES:libuv=libuv-static)) -lsupc++ -lutil -lm -pthread

SOURCES = $(sort $(wildcard driver/*.c driver/*/*.c))
OBJECTS = $(SOURCES:%.c=$(BUILD)/obj/%.o)
MODULES = $(filter-out %/main.o %/preparse.o,$(OBJECTS)) $(BUILD)/obj/preparsed_files.o
# The files that a call reads when all goes well; see driver/config/preparsed.h.
PREPARSED = $(sort $(filter-out %/packages.yaml, \
	$(wildcard configs/*.yaml configs/pch/*.yaml targets/*/*.yaml)))

# CMake seeks the LTO archiver beside the compiler: as sycl-llvm-ar for a Clang, as llvm-ar-YEAR for icpx.
ALIASES = sycl-c++ sycl-llvm-ar sycl-llvm-ranlib \
	$(foreach year,2022 2023 2024 2025 2026,llvm-ar-$(year) llvm-ranlib-$(year))
STANDINS = ocloc opencl-aot ptxas fatbinary lld
PROGRAM = $(BUILD)/bin/sycl-cc
DATA = $(BUILD)/share/sycl-cc/configs $(BUILD)/share/sycl-cc/targets
DIAGNOSTICS_PAGE = $(BUILD)/share/man/man7/sycl-cc-diagnostics.7

.PHONY: all clean demo test check lint format sanitize fuzz bench matrix differential
.DELETE_ON_ERROR:

all: $(PROGRAM) $(ALIASES:%=$(BUILD)/bin/%) $(STANDINS:%=$(BUILD)/libexec/sycl-cc/tools/%) \
	$(DATA) $(DIAGNOSTICS_PAGE)

$(BUILD)/obj/%.o: %.c Makefile
	@mkdir -p $(@D)
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) -MMD -MP -c $< -o $@

$(BUILD)/obj/preparse: $(filter %/preparse.o $(BUILD)/obj/driver/base/%,$(OBJECTS))
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LIBS) -o $@

$(BUILD)/obj/preparsed_files.c: $(BUILD)/obj/preparse $(PREPARSED)
	$^ >$@

$(BUILD)/obj/preparsed_files.o: $(BUILD)/obj/preparsed_files.c driver/config/preparsed.h
	$(CC) $(OWN_CFLAGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(PROGRAM): $(BUILD)/obj/driver/main.o $(MODULES)
	@mkdir -p $(@D)
	$(CC) $(CFLAGS) $(LDFLAGS) $^ $(LINK_$(LINK)) -o $@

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
