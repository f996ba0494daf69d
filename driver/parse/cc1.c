#include "parse/cc1.h"

#include "base/option.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SAFE = CC1_ALIKE | CC1_PATHLESS | CC1_SIZELESS, FIRST_OPTION = 2, MOST_NAMES = 512 };

// clang-format off
static const struct group {
    enum option_form form;
    unsigned properties;
    struct strs names;
} groups[] = {
    {FORM_EITHER, SAFE,
     LIST("-D", "-U")},
    {FORM_FLAG, SAFE,
     LIST("--offload-new-driver", "-MP", "-Qn", "-clear-ast-before-backend", "-disable-free", "-disable-llvm-verifier",
          "-discard-value-names", "-emit-llvm-bc", "-emit-llvm-uselists", "-faddrsig",
          "-faligned-allocation", "-fapply-global-visibility-to-externs", "-fapprox-func",
          "-fchar8_t", "-fcuda-allow-variadic-functions", "-fcuda-is-device",
          "-fcxx-exceptions", "-fdata-sections", "-fdebug-info-for-profiling",
          "-fdeclare-spirv-builtins", "-fdeprecated-macro", "-fdiagnostics-absolute-paths",
          "-fenable-sycl-dae", "-fexceptions", "-ffast-math",
          "-ffine-grained-bitfield-accesses", "-ffinite-math-only", "-ffunction-sections",
          "-fgpu-rdc", "-fhalf-no-semantic-interposition", "-fheinous-gnu-extensions",
          "-fhonor-nan-compares", "-fintel-advanced-optim", "-fintel-compatibility",
          "-fintel-libimf-allowed", "-fintel-libirc-allowed", "-fmath-errno",
          "-fnative-half-type", "-fno-builtin", "-fno-caret-diagnostics",
          "-fno-delete-null-pointer-checks", "-fno-diagnostics-show-option",
          "-fno-dwarf-directory-asm", "-fno-gpu-rdc", "-fno-implicit-modules", "-fno-inline",
          "-fno-offload-fp32-prec-div", "-fno-offload-fp32-prec-sqrt",
          "-fno-offload-use-alloca-addrspace-for-srets", "-fno-operator-names", "-fno-plt",
          "-fno-rounding-math", "-fno-rtti", "-fno-show-column", "-fno-signed-char",
          "-fno-signed-zeros", "-fno-sycl-early-optimizations",
          "-fno-sycl-force-inline-kernel-lambda", "-fno-sycl-id-queries-fit-in-int",
          "-fno-sycl-unnamed-lambda", "-fno-system-debug", "-fno-threadsafe-statics",
          "-fno-unroll-loops", "-fno-verbose-asm", "-fopenmp-late-outline",
          "-fopenmp-threadprivate-legacy", "-freciprocal-math", "-frounding-math",
          "-fsized-deallocation", "-fskip-odr-check-in-gmf", "-fsycl-disable-range-rounding",
          "-fsycl-id-queries-fit-in-int", "-fsycl-instrument-device-code", "-fsycl-is-device",
          "-fsycl-optimize-non-user-code", "-fsycl-unnamed-lambda", "-fsycl-use-main-file-name",
          "-funroll-loops", "-funsafe-math-optimizations", "-fvisibility-inlines-hidden",
          "-fwrapv", "-fwrapv-pointer", "-gno-column-info", "-mconstructor-aliases",
          "-menable-no-infs", "-menable-no-nans", "-menable-unsafe-fp-math", "-mlong-double-64",
          "-mreassociate", "-no-integrated-as", "-pedantic", "-pedantic-errors", "-pic-is-pie",
          "-pthread", "-relaxed-aliasing", "-sys-header-deps", "-vectorize-loops",
          "-vectorize-slp", "-w")},
    {FORM_JOINED, SAFE,
     LIST("--compress-debug-sections=", "-O", "-W", "-complex-range=", "-debug-info-kind=",
          "-debugger-tuning=", "-dwarf-version=", "-faltmathlib=", "-fbracket-depth=",
          "-fclang-abi-compat=", "-fconstexpr-depth=", "-fconstexpr-steps=",
          "-fdenormal-fp-math=", "-ffp-contract=", "-ffp-exception-behavior=",
          "-fgnuc-version=", "-fintel-compatibility-disable=", "-floopopt-pipeline=",
          "-fmacro-backtrace-limit=", "-fsycl-range-rounding=", "-fsycl-unique-prefix=",
          "-ftemplate-backtrace-limit=", "-ftemplate-depth=", "-ftls-model=",
          "-funwind-tables=", "-fveclib=", "-fvisibility=", "-mframe-pointer=", "-std=",
          "-sycl-std=", "-target-sdk-version=")},
    {FORM_SEPARATE, SAFE,
     LIST("-MT", "-aux-target-cpu", "-aux-target-feature", "-aux-triple", "-dumpdir",
          "-dwarf-debug-flags", "-fbracket-depth", "-fconstexpr-depth", "-fconstexpr-steps",
          "-fdiagnostics-format", "-ferror-limit", "-fmacro-backtrace-limit",
          "-fsycl-default-sub-group-size", "-ftemplate-backtrace-limit", "-ftemplate-depth",
          "-fvisibility", "-main-file-name", "-mrelocation-model", "-pic-level",
          "-record-command-line", "-source-date-epoch", "-stack-protector", "-stack-protector-buffer-size",
          "-target-cpu", "-target-feature", "-triple")},
    {FORM_JOINED, SAFE | CC1_OUTPUT,
     LIST("-fsycl-int-footer=", "-fsycl-int-header=")},
    {FORM_SEPARATE, SAFE | CC1_OUTPUT,
     LIST("-dependency-file", "-o")},
    {FORM_EITHER, SAFE | CC1_PATH,
     LIST("-I")},
    {FORM_JOINED, SAFE | CC1_PATH,
     LIST("-fcoverage-compilation-dir=", "-fcoverage-prefix-map=", "-fdebug-compilation-dir=",
          "-fdebug-prefix-map=", "-fmacro-prefix-map=")},
    {FORM_SEPARATE, SAFE | CC1_PATH,
     LIST("-c-isystem", "-cxx-isystem", "-full-main-file-name", "-idirafter", "-imacros",
          "-include", "-internal-externc-isystem", "-internal-isystem", "-iquote", "-isysroot",
          "-isystem", "-mlink-builtin-bitcode", "-objc-isystem", "-objcxx-isystem",
          "-resource-dir")},
    {FORM_FLAG, SAFE | CC1_STYLE,
     LIST("-fansi-escape-codes", "-fcolor-diagnostics")},
    {FORM_JOINED, SAFE | CC1_STYLE,
     LIST("-fmessage-length=")},
    {FORM_JOINED, CC1_OUTPUT,
     LIST("-coverage-notes-file=", "-ftime-trace=", "-intel-opt-report-file=", "-stats-file=")},
    {FORM_SEPARATE, CC1_OUTPUT,
     LIST("-opt-record-file", "-serialize-diagnostic-file")},
    {FORM_SEPARATE, CC1_PATHLESS | CC1_OUTPUT,
     LIST("-split-dwarf-output", "-stack-usage-file")},
    {FORM_SEPARATE, 0,
     LIST("-ivfsoverlay")},
    {FORM_FLAG, CC1_PATHLESS | CC1_SIZELESS,
     LIST("--mrelax-relocations", "-E", "-Eonly", "-dD", "-emit-obj",
          "-faligned-alloc-unavailable", "-fcoroutines", "-fdirect-access-external-data",
          "-fdiagnostics-parseable-fixits", "-fenable-matrix", "-fgnu89-inline", "-fgpu-allow-device-init", "-fiopenmp",
          "-fmerge-all-constants", "-fno-common", "-fno-exceptions", "-fno-pch-timestamp",
          "-fno-semantic-interposition", "-fno-sized-deallocation", "-fno-strict-overflow",
          "-fno-sycl-libspirv", "-fno-use-cxa-atexit", "-fopenmp", "-fopenmp-simd",
          "-fpreview-breaking-changes", "-fsemantic-interposition", "-fshort-enums",
          "-fstack-clash-protection", "-fsycl-allow-func-ptr", "-fsycl-enable-int-header-diags",
          "-fsycl-fp64-conv-emu", "-fsycl-is-host", "-mrelax-all")},
    {FORM_JOINED, CC1_PATHLESS | CC1_SIZELESS,
     LIST("--dependent-lib=", "-fcf-protection=", "-fembed-offload-object=", "-fopenmp-version=", "-fsycl-targets=",
          "-ftrivial-auto-var-init=", "-mprefer-vector-width=", "-mrelax-relocations=")},
    {FORM_SEPARATE, CC1_PATHLESS | CC1_SIZELESS,
     LIST("-dependency-filter", "-include-internal-footer", "-include-internal-header",
          "-mllvm", "-tune-cpu")},
    {FORM_FLAG, CC1_PATHLESS,
     LIST("-H", "-S", "-debug-forward-template-params", "-debug-info-macro",
          "-disable-lifetime-markers", "-disable-llvm-passes", "-disable-red-zone",
          "-emit-dtrans-info", "-enable-tlsdesc", "-fblocks", "-fcheck-new", "-fcommon",
          "-fcx-fortran-rules", "-fcx-limited-range", "-fdeclspec",
          "-fdiagnostics-print-source-range-info", "-fdiagnostics-show-note-include-stack",
          "-fdiagnostics-show-template-tree", "-fdollars-in-identifiers", "-femulated-tls",
          "-fenable-variant-function-pointers", "-fenable-variant-virtual-calls",
          "-fexperimental-library", "-ffat-lto-objects", "-ffile-reproducible",
          "-finline-functions", "-finline-hint-functions", "-finstrument-functions", "-flto-unit",
          "-fno-access-control", "-fno-aligned-allocation", "-fno-assume-sane-operator-new",
          "-fno-char8_t", "-fno-diagnostics-fixit-info", "-fno-diagnostics-show-line-numbers",
          "-fno-elide-constructors", "-fno-elide-type", "-fno-inline-functions", "-fno-jump-tables",
          "-fno-lto-unit", "-fno-optimize-sibling-calls", "-fno-show-source-location",
          "-fno-signed-wchar", "-fno-spell-checking", "-fno-sycl-decompose-functor",
          "-fno-sycl-esimd-force-stateless-mem", "-fno-sycl-instrument-device-code",
          "-fno-temp-file", "-fno-unique-section-names", "-fno-use-init-array",
          "-fno-zero-initialized-in-bss", "-fprotect-parens", "-fregister-global-dtors-with-atexit",
          "-fsplit-lto-unit", "-fstrict-enums", "-fstrict-vtable-pointers",
          "-fsycl-allow-virtual-functions", "-fsycl-decompose-functor", "-fsycl-exp-range-rounding",
          "-fsycl-fp32-prec-sqrt", "-fsyntax-only", "-ftrapv", "-funified-lto",
          "-fwhole-program-vtables", "-gdwarf64", "-ggnu-pubnames", "-gpubnames", "-gstrict-dwarf",
          "-massembler-fatal-warnings", "-mnoexecstack", "-mstackrealign", "-nobuiltininc",
          "-nostdinc++", "-nostdsysteminc", "-pg", "-traceback")},
    {FORM_FLAG, CC1_PATHLESS,
     LIST("-fargument-noalias", "-fassume-counted-loops", "-fassume-nothrow-exception-dtor",
          "-fcomplete-member-pointers", "-fconvergent-functions", "-fcoro-aligned-allocation",
          "-fdebug-ranges-base-address", "-fdelayed-template-parsing", "-fdigraphs",
          "-femit-all-decls", "-ffinite-loops", "-fforce-dwarf-frame", "-fforce-emit-vtables",
          "-fforce-enable-int128", "-ffreestanding", "-fgnu-keywords",
          "-fgpu-approx-transcendentals", "-finstrument-functions-after-inlining",
          "-fkeep-static-consts", "-floop-interchange", "-flto", "-fmerge-functions",
          "-fnew-infallible", "-fno-assume-counted-loops", "-fno-assume-unique-vtables",
          "-fno-autolink", "-fno-digraphs", "-fno-direct-access-external-data",
          "-fno-dollars-in-identifiers", "-fno-finite-loops", "-fno-gnu-keywords",
          "-fno-honor-nan-compares", "-fno-math-builtin", "-fno-sanitize-address-use-odr-indicator",
          "-fno-sanitize-memory-param-retval", "-fno-strict-float-cast-overflow",
          "-fno-strict-return", "-fno-trigraphs", "-fno-use-ctor-homing",
          "-foffload-fp32-prec-div", "-foffload-fp32-prec-sqrt",
          "-fsanitize-memory-use-after-dtor", "-fsplit-dwarf-inlining", "-fsplit-stack",
          "-fstack-size-section", "-fsycl-esimd-force-stateless-mem",
          "-fsycl-force-inline-kernel-lambda", "-fuse-complex-intrinsics", "-fuse-ctor-homing",
          "-fvecabi-cmdtarget", "-fvirtual-function-elimination",
          "-fvisibility-inlines-hidden-static-local-var", "-gno-inline-line-tables",
          "-malign-double", "-mfentry", "-mintrinsic-promote", "-mlong-double-128",
          "-mlong-double-80", "-mms-bitfields", "-mno-tls-direct-seg-refs", "-no-implicit-float",
          "-no-pointer-tbaa", "-no-struct-path-tbaa")},
    {FORM_JOINED, CC1_PATHLESS,
     LIST("-fbinutils-version=", "-fc++-static-destructors=", "-fcomplex-arithmetic=",
          "-fextend-arguments=", "-ffp-accuracy=", "-finline-max-stacksize=",
          "-flax-vector-conversions=", "-fmax-type-align=", "-foperator-arrow-depth=",
          "-fpatchable-function-entry=", "-fpatchable-function-entry-offset=",
          "-fprofile-instrument-path=", "-fprofile-update=", "-fsanitize-memory-track-origins=",
          "-fspell-checking-limit=", "-ftrap-function=", "-ftype-visibility=",
          "-fvisibility-global-new-delete=", "-mcode-object-version=", "-mfunction-return=",
          "-mrecip=", "-mstack-alignment=", "-mx87-precision=")},
    {FORM_JOINED, CC1_PATHLESS | CC1_PATH,
     LIST(IGNORE_LIST_OPTION)},
    {FORM_JOINED, CC1_PATHLESS,
     LIST("--no-system-header-prefix=", "--system-header-prefix=", "-R", "-ax=", "-falign-loops=",
          "-fbfloat16-excess-precision=", "-fcaret-diagnostics-max-lines=",
          "-fconstexpr-backtrace-limit=", "-fdenormal-fp-math-f32=", "-ffloat16-excess-precision=",
          "-ffp-builtin-accuracy=", "-ffp-eval-method=", "-fgpu-inline-threshold=", "-flto=",
          "-fnew-alignment=", "-fpack-struct=", "-fshow-overloads=", "-fstrict-flex-arrays=",
          "-fwarn-stack-size=", "-fwchar-type=", "-fzero-call-used-regs=",
          "-gsimple-template-names=", "-mGLOB_imf_attr=", "-mcmodel=", "-mlarge-data-threshold=")},
    {FORM_SEPARATE, CC1_PATHLESS,
     LIST("-fconstexpr-backtrace-limit", "-fdiagnostics-show-category", "-ftabstop",
          "-function-alignment", "-split-dwarf-file")},
};

/* The values of -mllvm that affect the targets alike. */
static const struct strs alike_llvm_options =
    LIST("-amdgpu-internalize-symbols", "-disable-hir-generate-mkl-call",
         "-disable-hir-vec-dir-insert", "-enable-gvn-hoist", "-enable-memcpyopt-without-libcalls",
         "-enable-o0-vectorization=false", "-intel-abi-compatible=true", "-loopopt=1", "-sycl-opt",
         "-treat-scalable-fixed-error-as-warning", "-vplan-driver-hir=false",
         "-vplan-driver=false");
/* Other values of these options put a path into the code, or a hash of one. */
static const struct strs pathless_words =
    LIST("-fprofile-instrument=clang", "-fsanitize=memory", "-fsanitize=thread");
// clang-format on

static struct row {
    const char *name;
    const struct group *group;
} rows[MOST_NAMES];
static size_t row_count;

static int by_name(const void *left, const void *right)
{
    return strcmp(((const struct row *)left)->name, ((const struct row *)right)->name);
}

static void index_groups(void)
{
    for (const struct group *group = groups; group < groups + COUNT(groups); group++) {
        STR_EACH (name, &group->names) {
            if (row_count == MOST_NAMES)
                BUG("the table of the front end's options has outgrown its index");
            rows[row_count++] = (struct row){name, group};
        }
    }
    qsort(rows, row_count, sizeof *rows, by_name);
}

/* The row whose name is the first LENGTH bytes of WORD, if WORD has that row's form. */
static const struct row *find(const char *word, size_t length)
{
    char name[64];
    if (length >= sizeof name)
        return NULL;
    snprintf(name, sizeof name, "%.*s", (int)length, word);
    const struct row *row =
        bsearch(&(struct row){name, NULL}, rows, row_count, sizeof *rows, by_name);
    return row && option_match(word, name, length, row->group->form).rest ? row : NULL;
}

static struct cc1_option read_option(const struct strs *argv, size_t at)
{
    const char *word = argv->items[at];
    const struct row *row = find(word, strcspn(word, "=") + (strchr(word, '=') != NULL));
    row = row ? row : find(word, strnlen(word, strlen("-D")));
    if (!row)
        return (struct cc1_option){word, "", strs_has(&pathless_words, word) ? CC1_PATHLESS : 0, at,
                                   at};
    struct option_match match = option_match(word, row->name, strlen(row->name), row->group->form);
    bool takes_next = match.takes_next && at + 1 < argv->count;
    struct cc1_option option = {row->name, takes_next ? argv->items[at + 1] : match.rest,
                                row->group->properties, at, at + takes_next};
    if (str_equal(option.name, "-mllvm") && strs_has(&alike_llvm_options, option.value))
        option.properties |= CC1_ALIKE;
    return option;
}

struct cc1 cc1_parse(const struct strs *argv)
{
    enum { LAST_WORDS = 3 };
    struct cc1 command = {.options_end = argv->count};
    if (!row_count)
        index_groups();
    if (argv->count >= FIRST_OPTION + LAST_WORDS &&
        str_equal(argv->items[argv->count - LAST_WORDS], "-x")) {
        command.options_end -= LAST_WORDS;
        command.language = argv->items[command.options_end + 1];
        command.source = argv->items[command.source_at = command.options_end + 2];
    }
    for (size_t at = FIRST_OPTION; at < command.options_end; at++) {
        struct cc1_option option = read_option(argv, at);
        vec_push(&command.options, (const struct cc1_option *)mem_copy(&option, sizeof option));
        at = option.last;
    }
    return command;
}

struct strs cc1_values(const struct cc1 *command, const char *name)
{
    struct strs values = {0};
    VEC_EACH (const struct cc1_option, option, &command->options)
        if (str_equal(option->name, name))
            vec_push(&values, option->value);
    return values;
}

const char *cc1_value(const struct cc1 *command, const char *name)
{
    struct strs values = cc1_values(command, name);
    return strs_at(&values, values.count - 1);
}

struct strs cc1_lacking(const struct cc1 *command, enum cc1_property property)
{
    struct strs lacking = {0};
    VEC_EACH (const struct cc1_option, option, &command->options)
        if (!(option->properties & property))
            strs_add(&lacking, str_format("%s%s%s", option->name,
                                          option->last > option->first ? " " : "", option->value));
    return lacking;
}

struct strs cc1_output_options(void)
{
    struct strs names = {0};
    for (const struct group *group = groups; group < groups + COUNT(groups); group++)
        if (group->properties & CC1_OUTPUT)
            strs_append(&names, group->names);
    return names;
}
