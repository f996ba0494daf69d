#!/usr/bin/env bats
# Passes that serve in another folder. Every compile runs under `verify`, so a wrong hit fails.
# shellcheck disable=SC2016,SC2030,SC2031,SC2154 # Each test has its own environment; bats sets $stderr.

load ../lib/common
load ../lib/kernels
load ../lib/compile-cache

setup() { isolate_with_source; }

@test "another build folder hits, and another checkout does unless it shows its path" {
    cd .. && mkdir project/{one,two} && cp -r project copy
    in_folder() { cd "$BATS_TEST_TMPDIR/work/$1" && tree=${PWD%/*} && export SOURCE=$tree/a.cpp; }
    in_folder project/one && compile "-I$tree/late" -MD -o one.o
    in_folder project/two && hits "-I$tree/late" -MD -o two.o
    grep -q "^two.o: .*$tree/a.cpp" <(tr -d '\\\n' <two.d)
    in_folder copy/one && compile "-I$tree/late" -MD
    passes_are 'all(.served != "hit")'
    in_folder project/one && compile "-I$tree/late" -MD -g "-ffile-prefix-map=$tree=."
    in_folder copy/one && hits "-I$tree/late" -MD -g "-ffile-prefix-map=$tree=."
    grep -q "$tree/late/value.h" a.d
    unset SOURCE
    cd ../../project && compile
    cd ../copy && hits
}

# in_checkouts OPTION...: compiles a.cpp in the checkouts one and two, each mapped away. An @ in an
# option stands for the checkout.
in_checkouts() {
    local tree
    for tree in "${FIRST:-one}" "${SECOND:-two}"; do
        rm -rf "../$tree/a.cpp" && mkdir -p "../$tree" && cp -r a.cpp late "../$tree"
        (cd "../$tree" && SOURCE=$PWD/a.cpp compile -MD "-ffile-prefix-map=$PWD=." "${@//@/$PWD}")
    done
}

share() { in_checkouts "$@" && passes_are 'all(.served == "hit")'; }
stay() { in_checkouts "$@" && passes_are 'any(.missed == "folder")'; }

@test "a path that macros put together, or that a #line holds, keeps a pass with its checkout" {
    local top=${PWD%/*}
    cp a.cpp original
    printf '%s\n' '#define Q(x) #x' '#define S(x) Q(x)' '#include S(TOP/one/extra.h)' >>a.cpp
    mkdir ../{one,two} && echo 'int extra = 1;' | tee ../one/extra.h >../two/extra.h
    in_checkouts "-DTOP=$top" -Ulinux
    grep "$top/one/extra.h" ../two/a.d
    cp original a.cpp
    printf '%s\n' "#line 1 \"$top/two/parser.y\"" 'const char *place = __FILE__;' >>a.cpp
    in_checkouts
    run -1 grep -aF "$top/two/parser.y" ../two/a.o
    local directive
    for directive in '#line' '/**/ %: /**/ line' $'#li\\\nne'; do
        cp original a.cpp
        printf '%s\n' "$directive 1 \"\\057${top#/}/one/parser.y\"" 'int length = sizeof __FILE__;' >>a.cpp
        in_checkouts
        passes_are 'all(.served != "hit")'
    done
}

@test "in another checkout, the places and the lambdas in a message get the new path" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    echo 'template <class T> [[deprecated("see \"new\"")]] void old(T) {}
        template <class T> void calls(T t) { old(t); }
        #pragma message("a header speaks")' >>late/value.h
    echo 'void g(int a) { if (a = 1) calls([] {}); }' >>a.cpp
    for compiler in $(all_compilers); do
        SYCL_CC_COMPILER=$compiler share -fdiagnostics-color=always
    done
}

@test "the program's own text in a message keeps its path, however like a place it looks" {
    need_variable TEST_OLDER_COMPILERS
    local compiler text start="\"${PWD%/*}\"" rest='"/one/a.cpp:1:2"' texts
    cp a.cpp original
    texts=("#pragma message($start $rest)"
        "#pragma message(\"x\\n\" $start $rest \": note: (lambda at \" $start $rest \")\")"
        "[[deprecated($start $rest)]] void old(); void g() { old(); }"
        "#ifndef __SYCL_DEVICE_ONLY__
        asm(R\"(.macro say a, b
            .warning \"\\a\\b\"
            .endm
            say $start, $rest)\");
        #endif")
    for compiler in $(all_compilers); do
        for text in "${texts[@]}"; do
            { cat original && echo "$text"; } >a.cpp
            SYCL_CC_COMPILER=$compiler stay
        done
    done
}

@test "so does text that the program computes, or that a #line gives as a place" {
    local top=${PWD%/*} folder
    echo "struct text { char is[17] = {}; };
        constexpr text joined(const char *a, const char *b) {
            text both; char *end = both.is;
            while (*a) *end++ = *a++;
            while (*b) *end++ = *b++;
            return *end = 0, both;
        }
        template <text> [[deprecated]] void old();
        void g() { old<joined(\"/no/s\", \"uch/a.cpp:1\")>(); }" >>a.cpp
    # A message shows only a short value as text.
    for folder in /no/such /no/other; do
        compile -std=c++20 "-ffile-prefix-map=$folder=x"
    done
    passes_are 'all(.served != "hit")'

    printf '%s\n' "#line 1 \"\\057${top#/}/one/b.y\"" 'void g(int a) { if (a = 1) {} }' >a.cpp
    for folder in one two; do
        mkdir "../$folder" && (cd "../$folder" && SOURCE=$top/project/a.cpp compile)
    done
    passes_are 'any(.missed == "folder")'
}

@test "checkouts whose names the compiler escapes get their own paths" {
    echo 'void g(int a) { if (a = 1) {} }' >>a.cpp
    FIRST=pröj in_checkouts
    passes_are 'all(.served == "hit")'
    differ() { in_checkouts "$@" && passes_are 'all(.served != "hit")'; }
    FIRST=pröj differ -fdiagnostics-parseable-fixits
    SECOND=zwölf differ -fdiagnostics-parseable-fixits -DAGAIN
    SECOND=$'latin\xf6' differ -DSECOND
    FIRST=$'latin\xf6' differ -DFIRST
    SECOND='back\slash' differ -DSLASH
    SECOND='with space' in_checkouts -g
    passes_are 'all(.served == "hit")'
}

@test "build folders inside the checkout share a generated header, if their map comes last" {
    local top=$PWD folder
    mkdir src && mv a.cpp src
    for folder in release debug; do
        mkdir "$top/$folder" && cd "$top/$folder"
        echo '#define VALUE sizeof __FILE__
            inline const char *generated() { return __FILE__; } const char *name = generated();' >value.h
        SOURCE=$top/src/a.cpp compile -g "-I$PWD" "-ffile-prefix-map=$PWD=build" "-ffile-prefix-map=$top=."
        passes_are 'all(.served != "hit")'
        SOURCE=$top/src/a.cpp compile -g "-I$PWD" "-ffile-prefix-map=$top=." "-ffile-prefix-map=$PWD=build"
    done
    passes_are 'all(.served == "hit")'
}

@test "a name in which the compiler overlooks the map keeps a pass with its checkout, though no byte holds it" {
    need_variable TEST_OLDER_COMPILERS
    local compiler use differences=0
    cat >late/names.h <<'END'
constexpr int hash(const char *text) { return *text ? (*text + 31 * hash(text + 1)) % 65521 : 0; }
auto lambda = [] {};
struct any {
    int sum = 0;
    template <class T> constexpr operator T *() { return sum = hash(__func__), nullptr; }
    template <class... T> constexpr void operator()(const char *, const char *name = "", T...) { sum += hash(name); }
};
struct null { template <class T> operator T *() { return nullptr; } };
template <auto Member> struct holder {};
template <class T> constexpr int mapped(T) { return hash(__PRETTY_FUNCTION__); }
END
    for compiler in $(all_compilers); do
        for use in 'any a; decltype(lambda) *p = a; return a.sum;' \
            'any a; holder<&null::operator decltype(lambda) *> h; __builtin_dump_struct(&h, a); return a.sum;' \
            'struct { int sum = hash(__builtin_FUNCTION()); } a; return a.sum;' 'return mapped(lambda);'; do
            echo "#include \"late/names.h\"
                extern constexpr int value = [] { $use }();" >a.cpp
            SYCL_CC_COMPILER=$compiler in_checkouts
            # Which of these names a release maps varies, and verify has judged each.
            cmp -s ../{one,two}/a.o || differences=$((differences + 1))
            [[ $use != *mapped* || $compiler = *2022* ]] ||
                passes_are 'any(.served == "hit") and all(.served != "ran")'
        done
    done
    ((differences >= 12))
}

@test "such a name also holds a pass that is forked after it, or that is shared from a hit" {
    echo 'struct { int length = __builtin_strlen(__builtin_FUNCTION()); } constexpr unnamed;
        #define VALUE unnamed.length' >late/value.h
    printf '%s\n' '#include "late/value.h"' "$LAUNCH" 'class k; void f(int *p) { launch<k>([=] { *p = VALUE; }); }' >a.cpp
    mkdir ../{first,another} && cp -r a.cpp late ../first && cp -r a.cpp late ../another
    in_checkout() { cd "../$1" && SOURCE=$PWD/a.cpp compile "-ffile-prefix-map=$PWD=."; }
    SYCL_CC_PCH=on SYCL_CC_PROFILE=jit in_checkout first
    passes_are 'any(.served == "forked")'
    SYCL_CC_PROFILE=portable in_checkout first
    passes_are 'any(.served == "hit") and any(.served == "shared")'
    SYCL_CC_PROFILE=portable in_checkout another
    passes_are 'all(.served != "hit")'
}

@test "kernels serve another checkout, though the compiler spells their unmapped places for itself" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    echo 'class l; void g(int *p) { auto inner = [=] { *p = 2; }; launch<l>([=] { inner(); }); }' >>a.cpp
    for compiler in $(all_compilers); do
        SYCL_CC_COMPILER=$compiler in_checkouts
        passes_are 'all(.served == "hit")'
    done
}

@test "a macro that holds the checkout's path counts only where it is used" {
    local use option='-DROOT="@/late/value.h"'
    cp a.cpp original
    share "$option"
    echo '#include ROOT' >>a.cpp
    share "$option"
    for use in 'int size = sizeof ROOT;' 'int size = sizeof(L"" ROOT);' '#pragma message(ROOT)' '#line 1 ROOT'; do
        { cat original && echo "$use"; } >a.cpp
        SECOND=longer stay "$option"
    done
}

@test "a path macro may be tested, defined again by the same line, and put into an unused macro" {
    need_variable TEST_OLDER_COMPILERS
    local compiler tested=$'\n#if !defined(LAST)\n#define LAST "@/%d.bin"\n#endif\n#ifdef OLD\n#undef OLD\n#endif\n#define OLD "@"'
    # The recorder cannot see the first directive of each kind.
    printf '%s\n' '#ifdef NONE' '#elif defined NONE' '#endif' '#undef NONE' '#include "made.h"' '#include "made.h"' '#ifdef ROOT' '#endif' $'#define MORE(x) x \\\n DATA' \
        '#if !defined NONE && (defined(DATA) || defined GUARDED)' '#endif' '#if 0' 'ROOT' '#endif // ROOT' \
        '#undef GUARDED' >>a.cpp
    for compiler in $(all_compilers); do
        SECOND=two SYCL_CC_COMPILER=$compiler generating \
            $'\n#define ROOT "@"\n#define DATA ROOT "/data"\n#ifndef GUARDED\n#define GUARDED "@/x"\n#endif\n#undef ANEW\n#define ANEW "@"'"$tested"
        passes_are 'all(.served == "hit")'
    done
}

@test "any other mention of a path macro keeps a pass with its checkout, even if nothing comes of it" {
    local text number=0
    printf '%s\n' '#define DROP(...)' '#define EXPAND(x) DROP(x)' '#define PASTE(a, b) a##b' '#include "made.h"' >>a.cpp
    for text in 'EXPAND(ROOT)' 'EXPAND(PASTE(RO, OT))' $'EXPAND(RO\\\nOT)' $'#define A ROOT\n#define B A\nEXPAND(B)' \
        $'#define EARLY LATE\n#define LATE "@/late"\nEXPAND(EARLY)' \
        $'#define EARLY LATE\n#ifndef LATE\n#define LATE ROOT\n#endif\nEXPAND(EARLY)' \
        $'#define A /*\n*/ ROOT\nEXPAND(A)' $'/*\n#define A */ EXPAND(ROOT)' $'EXPAND(x \\\n#ifdef ROOT\n)' \
        $'EXPAND(x \\ \n#define A ROOT\n)' $'#if EXPAND(defined(ROOT)) 1\n#endif' '#pragma push_macro("ROOT")' \
        $'#define ROOT "@"' $'#if __has_include(ROOT)\n#endif'; do
        generating $'\n#define ROOT "@"\n'"$text" -w "-DCASE=$((++number))"
        passes_are 'all(.served != "hit")' || { echo "$text" && false; }
    done
}

@test "so does an unmapped __FILE__ of which nothing comes" {
    local folder top=$PWD
    printf '%s\n' '#define DROP(x)' '#define EXPAND(x) DROP(x)' 'EXPAND(__FILE__)' >>late/value.h
    mv a.cpp early
    for folder in one two; do
        mkdir "$top/$folder" && cd "$top/$folder" && cp ../late/value.h .
        SOURCE=$top/early/a.cpp compile "-I$PWD"
    done
    passes_are 'any(.missed == "folder")'
}

@test "a -D with a longer string serves another checkout, unless it is used" {
    local option='-DFLAGS="cc -I@/late (in @) --prefix=\"@\""'
    SECOND=longer share "$option"
    echo 'int size = sizeof FLAGS;' >>a.cpp
    SECOND=longer stay "$option"
}

@test "a module that holds offsets into its text depends on the length of a path before the source" {
    need_variable TEST_OLDER_COMPILERS
    echo 'inline int value() { return 1; }
        #define VALUE value()' >late/value.h
    touch late/empty.h
    export SYCL_CC_COMPILER=${TEST_OLDER_COMPILERS%%:*} SECOND=longer
    share
    stay -include @/late/empty.h
    stay '-DROOT="@"'
    SECOND=two share '-DROOT="@"'
    unset SYCL_CC_COMPILER
    echo 'inline int sum(int n) {
        int total[n];
        #pragma omp taskgroup task_reduction(+ : total[:n])
        {}
        return *total;
    }
    #define VALUE 1' >late/value.h
    echo 'int g(int n) { return sum(n); }' >>a.cpp
    stay -fopenmp -include @/late/empty.h
    run -1 cmp ../{one,longer}/a.o
}

@test "a line number in the scratch space depends on the length of the paths that went there" {
    local folder top=$PWD
    printf '%s\n' '#define DROP(x)' '#define EXPAND(x) DROP(x)' >>late/value.h
    yes 'EXPAND(__FILE__)' | head -100 >>late/value.h
    echo '[[deprecated]] int old_one();
        #define CALL(a) a##_one()
        int g() { return CALL(old); }' >>a.cpp
    mv a.cpp early
    for folder in one much-longer-than-that; do
        mkdir "$top/$folder" && cd "$top/$folder" && cp ../late/value.h .
        SOURCE=$top/early/a.cpp compile "-I$PWD"
        has '<scratch space>'
    done
    passes_are 'any(.missed == "folder")'
}

@test "a path is found in compressed debug information" {
    echo 'auto lambda = [] {};
        struct holder { operator decltype(lambda)() { return lambda; } };
        decltype(lambda) copy = holder();' >a.cpp
    stay -g -gz -O0
    run -1 cmp ../{one,two}/a.o
}

@test "checkouts share under the options of distributions and of profilers" {
    local options
    echo 'static int g(int a) { if (a = 1) return 2; return a; } int h(int a) { return g(a); }' >>a.cpp
    for options in '-g -flto=auto -ffat-lto-objects' -flto=thin '-g -gz -gsimple-template-names' \
        '-g -gsplit-dwarf' '-Xarch_host -fsanitize=thread' '-Xarch_host -fsanitize=memory' -fprofile-instr-generate -Rpass=inline '-traceback -fp-model=consistent -axCORE-AVX2'; do
        # shellcheck disable=SC2086 # The options are words.
        SECOND=longer share $options
    done
}

@test "a report of stack usage names files from where they part with the working folder" {
    mkdir build ../other && export SOURCE=$PWD/a.cpp
    local options=(-O0 -fstack-usage "-I$PWD/late")
    cd build && compile "${options[@]}"
    grep -q '^a.cpp:' a.su
    cd ../../other && compile "${options[@]}"
    grep -q '^project/a.cpp:' a.su
    cd ../project && share -fstack-usage
}

@test "a remark depends on where its mapped name leads from the working folder" {
    need_variable TEST_OLDER_COMPILERS
    local compiler top=$PWD
    mkdir -p one two deeper/three && mv a.cpp late && export SOURCE=$top/late/a.cpp
    remarks_in() {
        cd "$top/$1" && compile -O2 -Rpass=inline "-I$top/late" "-ffile-prefix-map=$top=.." "-ffile-prefix-map=$PWD=."
    }
    for compiler in $(all_compilers); do
        export SYCL_CC_COMPILER=$compiler
        remarks_in one
        remarks_in two
        passes_are 'any(.kind == "device-pass" and .served == "hit")'
        remarks_in deeper/three
        passes_are 'all(.served != "hit")'
    done
}

@test "a path that differs from the checkout's only in its last letter does not hold a pass" {
    FIRST=a SECOND=b share -g "-I${PWD%/*}/c"
}

@test "checkouts share their passes for NVIDIA and AMD" {
    need_variable CUDA_PATH HIP_DEVICE_LIB_PATH
    SYCL_CC_PROFILE=sm_90,gfx90a SECOND=longer share
}

@test "build folders share a header of definitions under one map, unless a directive there expands a macro" {
    local top=$PWD folder text
    mv a.cpp early
    for text in $'#pragma once\n#if defined(A) && !defined B /* no */\n#include <none.h>\n#endif' \
        '#pragma comment(lib, __FILE__)' '/**/ # pragma message(__FILE__)'; do
        for folder in release debug; do
            mkdir -p "$top/$folder" && cd "$top/$folder"
            printf '%s\n' '#define VALUE 1' "$text" >value.h
            SOURCE=$top/early/a.cpp compile "-I$PWD" "-ffile-prefix-map=$top=."
        done
        passes_are "all(.served == \"hit\") == $([[ $text = *once* ]] && echo true || echo false)"
    done
}

@test "a generated source that only includes others is named after its build folder" {
    local top=$PWD folder
    mv a.cpp late
    for folder in release debug; do
        mkdir "$top/$folder" && cd "$top/$folder"
        echo '#include <a.cpp>' >unity.cpp
        SOURCE=$PWD/unity.cpp compile "-I$top/late" "-ffile-prefix-map=$top=."
    done
    passes_are 'all(.served != "hit")'
}

@test "an absolute #include that a backslash splits stays with its checkout" {
    local top=${PWD%/*}
    mkdir ../{one,two} && echo 'int extra = 1;' | tee ../one/extra.h >../two/extra.h
    printf '%s\n' "#include \"$top/o\\" 'ne/extra.h"' >>a.cpp
    stay
}

# generating TEXT OPTION...: as in_checkouts, with a late/made.h that has TEXT, in which an @ stands
# for the checkout too. $MAIN is the source.
generating() {
    local tree
    for tree in one "${SECOND:-longer}"; do
        mkdir -p "../$tree" && cp -r a.cpp late "../$tree"
        (cd "../$tree" && echo "${1//@/$PWD}" >late/made.h && cp late/made.h made.cpp &&
            SOURCE=$PWD/${MAIN:-a.cpp} compile -MD "-ffile-prefix-map=$PWD=." "${@:2}")
    done
}

@test "a unity source, a configured header and a generated parser serve another checkout" {
    need_variable TEST_OLDER_COMPILERS
    local compiler
    echo '#include "made.h"' >>a.cpp
    generating $'#define ROOT "@"\n  # define DATA\t"@/data" \r' -g
    passes_are 'all(.served == "hit")'
    generating $'// Made from @/made.h.in.\n/* By @/tool */\n#define A "@/a" /* data */'
    passes_are 'all(.served == "hit")'
    generating '// Made in @'
    passes_are 'all(.served == "hit")'
    generating '#include <@/late/value.h> // again'
    passes_are 'all(.served == "hit")'
    generating $'#line 7 "@/parser.y"\nconst char *place = __FILE__; void g(int a) { if (a = 1) {} }' -g
    passes_are 'all(.served == "hit")'
    sed -i '$d' a.cpp
    MAIN=made.cpp generating '#include "@/a.cpp"' -g
    passes_are 'all(.served == "hit")'
    grep -q "${PWD%/*}/longer/a.cpp" ../longer/made.d
    # Their device code holds offsets, which the longer path moves.
    for compiler in ${TEST_OLDER_COMPILERS//:/ }; do
        SYCL_CC_COMPILER=$compiler MAIN=made.cpp generating '#include "@/a.cpp"'
    done
}

@test "such a path keeps a pass with its checkout wherever it can show" {
    local text
    echo '#include "made.h"' >>a.cpp
    for text in $'#define ROOT "@"\nint size = sizeof ROOT;' $'int size = sizeof R"(\n#include "@/a.cpp"\n)";' \
        $'/* Made\n// from @/x */ int column = __builtin_COLUMN();' \
        $'#define DROP(x)\nDROP(R"(\n#define A "@/x" // )") int column = __builtin_COLUMN();' \
        $'#line 1 "@"\nconst char *name = __FILE_NAME__;' $'int size = sizeof "\\\n// by @/tool";' \
        $'#define ROOT "@"\n#pragma message(ROOT)' $'#define ROOT "@/x"\n#line 1 ROOT\nint size = sizeof __FILE__;' \
        $'#define ROOT "@"\nconst char first[] = {\n#embed "../made.cpp" limit(99)\n}; char last() { return first[sizeof first - 9]; }'; do
        generating "$text" -Wno-c23-extensions
        passes_are 'all(.served != "hit")'
    done
    generating $'#define ROOT "@"\nint summed;' -gdwarf-5
    passes_are 'any(.missed == "folder")'
    run -1 cmp ../{one,longer}/a.o
}

@test "a header that records the flags serves another checkout, unless they are used" {
    local flags='#define FLAGS "c++ -O2 -ffile-prefix-map=@=. -I@/include;@ -g"' use
    flags+=$'\n#define LINK "-Xs \'-device pvc\' -L@ -Wl,-rpath,${ORIGIN} \\"@\\" (100%)"'
    echo '#include "made.h"' >>a.cpp
    generating "$flags" -g
    passes_are 'all(.served == "hit")'
    for use in 'int size = sizeof FLAGS;' '#pragma message(FLAGS)' $'#line 1 FLAGS\nint line;' '_Pragma(FLAGS)'; do
        generating "$flags"$'\n'"$use"
        passes_are 'all(.served != "hit")'
    done
    # Only the second checkout's macro names a file.
    mkdir -p "../longer/late/x${PWD%/*}/longer" && touch "../longer/late/x${PWD%/*}/longer/y"
    generating $'#define NAME "x@/y"\n#if __has_include(NAME)\nint found;\n#endif'
    nm ../longer/a.o | grep found
}

@test "a path macro that is compared with another definition, or becomes a name, stays with its checkout" {
    local top=${PWD%/*}
    echo '#include "made.h"' >>a.cpp
    echo "#define ROOT \"$top/longer\"" >../fixed.h
    generating $'#define ROOT "@"\n#include "../../fixed.h"' -fno-caret-diagnostics
    passes_are 'all(.served != "hit")'
    generating $'#include <typeinfo>\n#define ROOT "@"\nstruct __identifier(ROOT) {};
        int size() { return __builtin_strlen(typeid(__identifier(ROOT)).name()); }' -fms-extensions
    passes_are 'all(.served != "hit")'
}

@test "a message quotes a path line only in the checkout where it is short enough" {
    local tree line="#define _Reserved \"${PWD%/*}/longer\""
    echo '#include "made.h"' >>a.cpp
    mkdir ../longer ../one
    # Only the first checkout's line is too long to quote.
    for tree in longer one; do
        cp -r a.cpp late "../$tree" && pushd "../$tree" >/dev/null
        printf '#define _Reserved "%s/%*s"\n' "$PWD" $((4096 - ${#line})) '' >late/made.h
        SOURCE=$PWD/a.cpp compile "-ffile-prefix-map=$PWD=." -Wreserved-macro-identifier
        popd >/dev/null
    done
    has '#define _Reserved'
}

@test "a path that _Pragma turns into tokens keeps a pass with its checkout" {
    need_variable TEST_OLDER_COMPILERS
    local compiler tree
    printf '%s\n' '#pragma GCC poison two' '_Pragma(ROOT)' >>a.cpp
    for compiler in $(all_compilers); do
        for tree in one:0 two:1; do
            mkdir -p "../${tree%:*}" && cp -r a.cpp late "../${tree%:*}" && pushd "../${tree%:*}" >/dev/null
            SYCL_CC_COMPILER=$compiler run "-${tree#*:}" sycl-c++ -fsycl -Ilate -c a.cpp "-DROOT=\"$PWD\"" \
                "-ffile-prefix-map=$PWD=."
            popd >/dev/null
        done
        has poisoned
    done
}

@test "a comment with the checkout's path gives its own warnings, at its own columns" {
    local tree
    comment_in() {
        mkdir -p "../$tree" && cp -r a.cpp late "../$tree" && pushd "../$tree" >/dev/null || return
        printf '%s\n' "${1//ROOT/$PWD}" 'int documented();' >>a.cpp
        SOURCE=$PWD/a.cpp compile "-ffile-prefix-map=$PWD=." "${@:2}"
        popd >/dev/null || return
    }
    for tree in job job@2 job@home; do
        comment_in '/** Made from ROOT/a.in */' -Wdocumentation-unknown-command
        passes_are "all(.served == \"hit\") == (\"$tree\" == \"job@2\")"
    done
    has "unknown command"
    for tree in one two longer; do
        comment_in '/* Made from ROOT/*.in */' -Wcomment -fno-caret-diagnostics
        passes_are "all(.served == \"hit\") == (\"$tree\" == \"two\")"
    done
}

@test "a file that a path line names is the new checkout's own" {
    mkdir ../{one,longer} && echo 'int extra = 1;' >../one/extra.h && echo 'int extra = 2;' >../longer/extra.h
    echo '#include "made.h"' >>a.cpp
    generating '#include "@/extra.h"'
    passes_are 'any(.missed == "header")'
}

@test "a build folder of another name shares below an -I folder, unless an #include goes by that name" {
    local top=$PWD use first
    export SOURCE=$top/a.cpp
    in_build_folder() {
        mkdir -p "$top/$1" && cd "$top/$1" && echo '#define VALUE 1' >value.h && touch made.h
        compile -g -MD "-I$top" "-I$PWD" "-ffile-prefix-map=$top=." "-ffile-prefix-map=$PWD=build"
    }
    in_build_folder debug && rm -r "$top/debug"
    in_build_folder release
    passes_are 'all(.served == "hit")'
    grep -q "$top/release/value.h" a.d
    scans() { jq -s 'map(select(.kind == "other" and .tool == "clang")) | length' "$SYCL_CC_JOURNAL"; }
    first=$(scans)
    in_build_folder release
    (($(scans) < first))

    cp "$top/a.cpp" "$top/original"
    for use in '#include "debug/made.h"' $'#if __has_include(<debug/made.h>)\nint found;\n#endif'; do
        { cat "$top/original" && echo '#include <made.h>' && echo "$use"; } >"$top/a.cpp"
        in_build_folder debug
        if [[ $use = *has_* ]]; then rm "$top/debug/made.h"; else echo 'int other;' >"$top/debug/made.h"; fi
        in_build_folder release
        passes_are 'all(.served != "hit")'
    done
}

@test "under one map, build folders share a header of code unless its mapped name is used" {
    local top=$PWD folder map use expected
    mv a.cpp early
    for map in "$top=." "$top/="; do
        expected=true
        for use in 'constexpr int unused = 1;' 'int size = sizeof __FILE__;' 'const char *name = __FILE__;' \
            $'#if __has_include(__FILE__)\nint found;\n#endif'; do
            for folder in first-build another; do
                mkdir -p "$top/$folder" "$top/late/first-build" && cd "$top/$folder" && touch ../late/first-build/value.h
                printf '%s\n' '#define VALUE 1' "$use" >value.h
                SOURCE=$top/early/a.cpp compile "-I$PWD" "-I$top/late" "-ffile-prefix-map=$map"
            done
            passes_are "all(.served == \"hit\") == $expected"
            expected=false
        done
    done
}

@test "checkouts share under options of language, and with a record of optimisations" {
    local options
    echo 'static int g(int a) { return a + 1; } int h(int a) { return g(a); }' >>a.cpp
    for options in -sycl-std=2020 '-static --pedantic-errors -fno-builtin-memcpy' -fdeclspec \
        '--embed-dir=@/late -fparse-all-comments' -fsave-optimization-record; do
        # shellcheck disable=SC2086 # The options are words.
        SECOND=longer share $options
    done
    grep -q Inlined ../longer/a.opt.yaml
}
