#include "parse/options.h"

#include "base/str.h"

enum form {
    FLAG,     /* the whole word */
    JOINED,   /* a prefix; the value follows in the same word */
    SEPARATE, /* the whole word; the value is the next one */
    EITHER,   /* JOINED, or SEPARATE when nothing follows */
    BOTH,     /* a prefix, and the next word too */
};

/* The first row that matches wins, so a name comes before any prefix of it. */
static const struct row {
    enum arg_kind kind;
    enum form form;
    const char *names; /* each followed by a blank */
} rows[] = {
    {ARG_OTHER, SEPARATE,
     "-D -U -I -F -A -G -T -b -e -u -z -MT -MQ -MJ -target -arch -rpath -specs -resource-dir "
     "-working-directory -dumpdir -dependency-file -dependency-dot -serialize-diagnostics "
     "-module-dependency-dir -gen-cdb-fragment-path -object-file-name -ccc-gcc-name "
     "-ccc-install-dir -mllvm -mmlir -meabi -mthread-model -vfsoverlay -include -include-pch "
     "-imacros -isystem -isystem-after -cxx-isystem -stdlib++-isystem -iquote -idirafter -iprefix "
     "-iwithprefix -iwithprefixbefore -iwithsysroot -isysroot -imultilib -iexternal -iframework "
     "-ivfsoverlay -ivfsoverlay-lib -Xclang -Xclangas -Xassembler -Xpreprocessor -Xanalyzer "
     "-Xcuda-ptxas -Xcuda-fatbinary -fdebug-compilation-dir -fmodule-implementation-of "
     "-fmodules-user-build-path -fnew-alignment -ftrapv-handler --sysroot --param --std --stdlib "
     "--rtlib --specs --assert --include --imacros --include-directory --include-directory-after "
     "--include-prefix --include-with-prefix --include-with-prefix-after "
     "--include-with-prefix-before --define-macro --undefine-macro --force-link "
     "--serialize-diagnostics --system-header-prefix --no-system-header-prefix --analyzer-output "
     "-fp-model -diag-disable -diag-enable -qopt-streaming-stores -pc -pch-use -mcmodel "
     "-mllvm-lto "},
    {ARG_OTHER, BOTH,
     "-Xarch_ -Xoffload-linker -Xopenmp-target -Xspirv-translator -Xspirv-to-ir-wrapper "
     "-Xdevice-post-link "},
    {ARG_OTHER, JOINED, "-object-file-name= -objcmt- -opt- "},
    {ARG_SETTING, JOINED, "--sycl-cc- "},
    {ARG_OUTPUT, SEPARATE, "--output "},
    {ARG_OUTPUT, EITHER, "-o --output= "},
    {ARG_LANGUAGE, SEPARATE, "--language "},
    {ARG_LANGUAGE, EITHER, "-x --language= "},
    {ARG_PROBE, SEPARATE, "--print-file-name --print-prog-name "},
    {ARG_PROBE, FLAG,
     "--version -dumpmachine -dumpversion -dumpfullversion -dumpspecs --help -help --help-hidden "},
    {ARG_PROBE, JOINED, "-print- --print- -fsycl-help --autocomplete= "},
    {ARG_PREPROCESS, FLAG, "-E -EP -M -MM --preprocess --dependencies --user-dependencies "},
    {ARG_COMPILE, FLAG,
     "-c -S --compile --assemble -fsyntax-only -fsycl-device-only --offload-device-only "
     "--precompile --analyze -emit-ast "},
    {ARG_DEVICE_LINK, FLAG, "-fsycl-link "},
    {ARG_DEVICE_LINK, JOINED, "-fsycl-link= -fsyclbin "},
    {ARG_TARGETS, JOINED, "-fsycl-targets= "},
    {ARG_BACKEND, BOTH, "-Xsycl-target-backend "},
    {ARG_TARGET_TOOL, BOTH, "-Xsycl-target-frontend -Xsycl-target-linker "},
    {ARG_XS, EITHER, "-Xs "},
    {ARG_OFFLOAD_ARCH, JOINED, "--offload-arch= --cuda-gpu-arch= "},
    {ARG_SYCL_ONLY, SEPARATE, "-fsycl-default-sub-group-size "},
    {ARG_SYCL_ONLY, JOINED, "-fsycl -fno-sycl- -sycl-std= "},
    {ARG_LIBRARY, EITHER, "-l "},
    {ARG_LIBRARY_DIR, SEPARATE, "--library-directory "},
    {ARG_LIBRARY_DIR, EITHER, "-L --library-directory= "},
    {ARG_LINKER, SEPARATE, "-Xlinker --for-linker "},
    {ARG_LINKER, JOINED, "-Wl, --for-linker= "},
    {ARG_PREFIX, SEPARATE, "--prefix "},
    {ARG_PREFIX, EITHER, "-B --prefix= "},
    {ARG_CONFIG, SEPARATE, "--config "},
    {ARG_CONFIG, JOINED, "--config= "},
    {ARG_DEPFILE, EITHER, "-MF "},
};

struct option_match option_classify(const char *word)
{
    if (word[0] != '-' || !word[1])
        return (struct option_match){ARG_INPUT, false, NULL};
    for (const struct row *row = rows; row < rows + COUNT(rows); row++) {
        for (const char *name = row->names; *name;) {
            size_t length = strcspn(name, " ");
            const char *rest = strncmp(word, name, length) == 0 ? word + length : NULL;
            name += length + 1;
            if (!rest || (*rest && (row->form == FLAG || row->form == SEPARATE)))
                continue;
            bool next =
                row->form == SEPARATE || row->form == BOTH || (row->form == EITHER && !*rest);
            return (struct option_match){row->kind, next, rest};
        }
    }
    return (struct option_match){ARG_OTHER, false, NULL};
}
