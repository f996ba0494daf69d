/* A command line, one argument a line, through parsing, target selection and emission. */
#include "base/fs.h"
#include "config/compilers.h"
#include "resolve/language.h"
#include "resolve/request.h"
#include "toolchain/probe.h"

/* A real probe would start a process, and make a temp folder whose name the rewind frees. */
struct probe_result refuse(const struct probe *probe,
                           const struct settings *settings) __asm__("__wrap_probe_run");

struct probe_result refuse(const struct probe *probe, const struct settings *settings)
{
    (void)probe;
    (void)settings;
    return (struct probe_result){.status = 1, .output = "icpx: error: SYCL target is invalid\n"};
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    families();
    compiler_rules();
    const void *mark = mem_mark();
    struct diags diags = {0};
    struct settings settings = {0};
    settings.of[SET_PROFILE] =
        (struct setting){.text = size % 2 ? "pvc,sm_90" : NULL, .origin = "fuzz"};
    settings.of[SET_REPAIR].on = size % 3;
    settings.of[SET_OVERRIDE_TARGETS].on = size % 5 == 0;
    struct compiler compiler = {.path = "icpx",
                                .cxx = "icpx",
                                .flavour = compiler_rules()->flavours.items[0],
                                .version = size % 7 ? "2025.3" : "2022.2"};
    struct request request = {.settings = &settings, .compiler = &compiler, .diags = &diags};
    request.command = command_parse(strs_split(mem_copy(data, size), "\n"));
    language_as_cxx_driver(request.command);
    command_depfile(request.command);
    select_targets(&request);
    emit_sycl(&request);
    mem_rewind(mark);
    return 0;
}
