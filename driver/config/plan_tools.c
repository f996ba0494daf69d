#include "config/plan_tools.h"

#include "config/family.h"

/* Under llvm-foreach, clang is the NVIDIA or AMD code generator. */
static const struct cache_rule code_generator = {
    .required = LIST("-cc1", "ir"),
    .labels = LIST("-main-file-name", "-dumpdir",
                   "-fdebug-compilation-dir=", "-fcoverage-compilation-dir=", "-fsycl-int-header=",
                   "-fsycl-int-footer=", "-fsycl-unique-prefix=", "-resource-dir",
                   "-internal-isystem", "-internal-externc-isystem"),
    .bypass_options = LIST("-debug-info-kind=*", "-opt-record-file", "-ftime-trace*",
                           "-stats-file=*", "-fprofile*")};

/* The llvm-spirv of 2024.2 has neither --version nor --help. Any run shows what it loads. */
static const struct probe_rule any_run = {.args = LIST("--no-such-option"), .passes = 1};
static const struct cache_rule always_cached;

static const struct tool tools[] = {
    {.name = "clang",
     .other_names = LIST("clang++", "clang-[0-9]*"),
     .kind = TOOL_FRONT_END,
     .cost = 100,
     .target_option = LIST("-triple"),
     .device_option = LIST("-target-cpu"),
     .cache = &code_generator,
     .is_recorded = true},
    {.name = "llvm-spirv",
     .kind = TOOL_BACKEND,
     .cost = 5,
     .probe = &any_run,
     .cache = &always_cached},
    {.name = "ld",
     .other_names = LIST("ld.*", "*-ld"),
     .kind = TOOL_LINKER,
     .step = "linker",
     .cost = 1},
    {.name = LINKER_WRAPPER, .kind = TOOL_LINKER, .step = "linker", .cost = 1},
    {.name = "clang-offload-wrapper",
     .target_option = LIST("-target="),
     .cost = 1,
     .is_recorded = true},
    {.name = "clang-offload-bundler",
     .other_names = LIST("clang-offload-*", "llvm-offload-binary"),
     .cost = 1,
     .is_recorded = true},
    {.name = "sycl-post-link", .cost = 10, .is_recorded = true},
    {.name = "append-file", .cost = 1, .is_recorded = true},
    {.name = "file-table-tform", .cost = 1, .is_recorded = true},
    {.name = "llc", .cost = 1, .is_recorded = true},
    {.name = "llvm-link", .cost = 5, .is_recorded = true},
    {.name = "spirv-to-ir-wrapper", .cost = 1, .is_recorded = true},
};

const struct tool *tool_named(const char *name)
{
    for (const struct tool *tool = tools; tool < tools + COUNT(tools); tool++)
        if (tool_is_named(tool, name))
            return tool;
    return family_tool(name);
}
