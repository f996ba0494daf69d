#include "parse/options.h"

/* The first row that matches wins, so a name comes before any prefix of it. */
static const struct row {
    enum arg_kind kind;
    enum option_form form;
    unsigned properties;
    const char *names; /* each followed by a space */
} rows[] = {
    {ARG_OTHER, FORM_SEPARATE, 0,
     "-D -U -I -F -A -G -T -b -e -u -z -MT -MQ -MJ -target -arch -rpath -specs -resource-dir "
     "-dumpdir -dependency-file -dependency-dot -serialize-diagnostics "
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
     "-mllvm-lto --vfsoverlay --dyld-prefix -iapinotes-modules -iframeworkwithsysroot "
     "-Zlinker-input -undefined -init "},
    {ARG_OTHER, FORM_BOTH, 0,
     "-Xarch_ -Xoffload-linker -Xopenmp-target -Xspirv-translator -Xspirv-to-ir-wrapper "
     "-Xdevice-post-link -Xoffload-compiler "},
    {ARG_OTHER, FORM_JOINED, 0, "-object-file-name= -objcmt- -opt- "},
    {ARG_SETTING, FORM_JOINED, OPT_WHOLE_COMMAND, "--sycl-cc- "},
    {ARG_OUTPUT, FORM_SEPARATE, 0, "--output "},
    {ARG_OUTPUT, FORM_EITHER, 0, "-o --output= "},
    {ARG_LANGUAGE, FORM_SEPARATE, OPT_WHOLE_COMMAND, "--language "},
    {ARG_LANGUAGE, FORM_EITHER, OPT_WHOLE_COMMAND, "-x --language= "},
    {ARG_PROBE, FORM_SEPARATE, 0, "--print-file-name --print-prog-name "},
    {ARG_PROBE, FORM_FLAG, 0,
     "--version -dumpmachine -dumpversion -dumpfullversion -dumpspecs --help -help --help-hidden "},
    {ARG_PROBE, FORM_JOINED, 0, "-print- --print- -fsycl-help --autocomplete= "},
    {ARG_PREPROCESS, FORM_FLAG, 0, "-E -EP --preprocess "},
    {ARG_PREPROCESS, FORM_FLAG, OPT_ONLY_DEPENDENCIES,
     "-M -MM --dependencies --user-dependencies "},
    {ARG_COMPILE, FORM_FLAG, 0,
     "-c -S --compile --assemble --offload-device-only "
     "--precompile --analyze -emit-ast "},
    {ARG_COMPILE, FORM_FLAG, OPT_NO_OBJECT, "-fsyntax-only -fsycl-device-only "},
    {ARG_DEVICE_LINK, FORM_FLAG, OPT_WHOLE_COMMAND, "-fsycl-link "},
    {ARG_DEVICE_LINK, FORM_JOINED, OPT_WHOLE_COMMAND, "-fsycl-link= -fsyclbin "},
    {ARG_TARGETS, FORM_JOINED, OPT_NEEDS_SYCL | OPT_CHOOSES_TARGETS,
     "-fsycl-targets= --offload-targets= "},
    {ARG_BACKEND, FORM_BOTH, OPT_NEEDS_SYCL | OPT_CHOOSES_TARGETS, "-Xsycl-target-backend "},
    {ARG_TARGET_TOOL, FORM_BOTH, OPT_NEEDS_SYCL | OPT_CHOOSES_TARGETS,
     "-Xsycl-target-frontend -Xsycl-target-linker "},
    {ARG_XS, FORM_EITHER, OPT_NEEDS_SYCL | OPT_CHOOSES_TARGETS, "-Xs "},
    {ARG_OFFLOAD_ARCH, FORM_JOINED, OPT_CHOOSES_TARGETS, "--offload-arch= --cuda-gpu-arch= "},
    {ARG_SYCL, FORM_FLAG, OPT_NEEDS_SYCL, "-fsycl "},
    {ARG_SYCL, FORM_FLAG, OPT_NEGATES, "-fno-sycl "},
    {ARG_RDC, FORM_FLAG, OPT_NEEDS_SYCL, "-fsycl-rdc "},
    {ARG_RDC, FORM_FLAG, OPT_NEEDS_SYCL | OPT_NEGATES, "-fno-sycl-rdc "},
    {ARG_RDC, FORM_FLAG, 0, "-fgpu-rdc "},
    {ARG_RDC, FORM_FLAG, OPT_NEGATES, "-fno-gpu-rdc "},
    {ARG_NEW_DRIVER, FORM_FLAG, 0, "--offload-new-driver "},
    {ARG_NEW_DRIVER, FORM_FLAG, OPT_NEGATES, "--no-offload-new-driver "},
    {ARG_HOST_COMPILER, FORM_JOINED, OPT_NEEDS_SYCL, "-fsycl-host-compiler= "},
    {ARG_OPENMP_TARGETS, FORM_JOINED, 0, "-fopenmp-targets= "},
    {ARG_OTHER, FORM_SEPARATE, OPT_NEEDS_SYCL, "-fsycl-default-sub-group-size "},
    {ARG_OTHER, FORM_JOINED, OPT_NEEDS_SYCL, "-fsycl -fno-sycl- -sycl-std= "},
    {ARG_LIBRARY, FORM_EITHER, OPT_LINK_INPUT, "-l "},
    {ARG_LIBRARY_DIR, FORM_SEPARATE, 0, "--library-directory "},
    {ARG_LIBRARY_DIR, FORM_EITHER, 0, "-L --library-directory= "},
    {ARG_LINKER, FORM_SEPARATE, OPT_LINK_INPUT, "-Xlinker --for-linker "},
    {ARG_LINKER, FORM_JOINED, OPT_LINK_INPUT, "-Wl, --for-linker= "},
    {ARG_PREFIX, FORM_SEPARATE, 0, "--prefix "},
    {ARG_PREFIX, FORM_EITHER, 0, "-B --prefix= "},
    {ARG_CONFIG, FORM_SEPARATE, 0, "--config "},
    {ARG_CONFIG, FORM_JOINED, 0, "--config= "},
    {ARG_DEPFILE, FORM_EITHER, 0, "-MF "},
    {ARG_WORKING_FOLDER, FORM_SEPARATE, 0, "-working-directory "},
    {ARG_WORKING_FOLDER, FORM_JOINED, 0, "-working-directory= "},
    {ARG_OTHER, FORM_FLAG, OPT_WRITES_DEPFILE,
     "-MD -MMD --write-dependencies --write-user-dependencies "},
    {ARG_OTHER, FORM_JOINED, OPT_WRITES_DEPFILE, "-Wp,-MD, -Wp,-MMD, "},
    {ARG_OTHER, FORM_FLAG, OPT_STATIC, "-static --static -static-pie "},
    {ARG_OTHER, FORM_FLAG, OPT_RELOCATABLE, "-r "},
    {ARG_OTHER, FORM_FLAG, OPT_SHARED, "-shared --shared "},
    {ARG_OTHER, FORM_FLAG, OPT_SIDE_FILES,
     "-coverage --coverage -ftest-coverage -fprofile-arcs -ftime-trace -fstack-usage "},
    {ARG_OTHER, FORM_JOINED, OPT_SIDE_FILES, "-gsplit-dwarf "},
    {ARG_OTHER, FORM_JOINED, OPT_CRASH_REPORTS,
     "-fcrash-diagnostics -fno-crash-diagnostics -gen-reproducer "},
};

struct option_class option_classify(const char *word)
{
    if (word[0] != '-' || !word[1])
        return (struct option_class){.kind = ARG_INPUT,
                                     .properties = OPT_LINK_INPUT | OPT_WHOLE_COMMAND};
    for (const struct row *row = rows; row < rows + COUNT(rows); row++) {
        for (const char *name = row->names; *name; name = strchr(name, ' ') + 1) {
            struct option_match match = option_match(word, name, strcspn(name, " "), row->form);
            if (match.rest)
                return (struct option_class){row->kind, row->properties, match};
        }
    }
    return (struct option_class){.kind = ARG_OTHER};
}
