/* Runs a command many times. Prints its median wall time in ms and its peak memory in KiB. */
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { RUNS = 501 };

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int ascending(const void *a, const void *b)
{
    double left = *(const double *)a, right = *(const double *)b;
    return (left > right) - (left < right);
}

int main(int argc, char **argv)
{
    double times[RUNS];
    for (int i = 0; i < RUNS; i++) {
        pid_t child;
        int status;
        double start = now_ms();
        if (argc < 2 || posix_spawnp(&child, argv[1], NULL, NULL, argv + 1, environ) != 0 ||
            waitpid(child, &status, 0) < 0 || status != 0)
            return 1;
        times[i] = now_ms() - start;
    }
    struct rusage usage;
    getrusage(RUSAGE_CHILDREN, &usage);
    qsort(times, RUNS, sizeof *times, ascending);
    printf("%.3f %ld\n", times[RUNS / 2], usage.ru_maxrss);
    return 0;
}
