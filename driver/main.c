/* One program, several parts: the name it is called by and its first argument choose one. */
#include "actions/actions.h"
#include "base/cleanup.h"
#include "base/fs.h"
#include "config/handover.h"
#include "modes/compiler.h"
#include "modes/courier.h"
#include "modes/resume.h"
#include "modes/scanner.h"
#include "modes/standin.h"
#include "modes/worker.h"
#include "pause/pause.h"
#include "preload/redirect.h"
#include "remote/protocol.h"
#include "toolchain/compiler.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>

/* Otherwise the first file that we open would become a child's stdout. */
static void occupy_standard_streams(void)
{
    for (int fd = 0; fd <= 2; fd++)
        if (fcntl(fd, F_GETFD) < 0 && open("/dev/null", O_RDWR) < 0)
            return;
}

int main(int argc, char **argv)
{
    if (argc < 1)
        return EXIT_MISUSE;

    occupy_standard_streams();
    struct strs all = strs_of((const char *const *)argv), args = strs_from(&all, 1);
    const char *name = path_base(argv[0]);
    if (handover_get(HANDOVER_PROBING)) {
        puts(handover_name(HANDOVER_PROBING));
        return EXIT_PROBLEM;
    }
    if (str_equal(strs_at(&args, 0), WORKER_OPTION))
        worker_main(str_equal(strs_at(&args, 1), ONCE));
    if (str_equal(strs_at(&args, 0), COURIER_OPTION) && args.count == 3)
        courier_main(args.items[1], args.items[2]);
    if (str_equal(strs_at(&args, 0), RESUME_OPTION) && args.count == 2)
        resume_main(args.items[1]);
    if (str_equal(strs_at(&args, 0), STAND_IN_OPTION) && args.count > 1)
        standin_main(strs_from(&args, 1));
    if (standin_called(argv[0]))
        standin_main(all);
    /* The names under which CMake seeks the compiler's own archiver; see ALIASES in the Makefile.
     */
    if (strstr(name, "llvm-ar") || strstr(name, "llvm-ranlib"))
        compiler_exec_helper(strstr(name, "llvm-ar") ? "llvm-ar" : "llvm-ranlib", args);
    if (strstr(name, "clang-scan-deps"))
        scanner_main(args);
    int status = action_dispatch(args);
    if (status >= 0)
        cleanup_exit(status);
    compiler_main(args, compiler_name_is_cxx(name));
}
