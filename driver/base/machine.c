#include "base/machine.h"

#include "base/digest.h"
#include "base/fs.h"
#include "base/regex.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The number at position INDEX in FILE; 0 for "max" or when there is none. */
static double number_in(const char *dir, const char *file, size_t index)
{
    struct strs words = strs_split(fs_text(path_join(dir, file)), " \n");
    return index < words.count ? strtod(words.items[index], NULL) : 0;
}

static double cores_allowed(const char *dir)
{
    double quota = number_in(dir, "cpu.max", 0) + number_in(dir, "cpu.cfs_quota_us", 0);
    double period = number_in(dir, "cpu.max", 1) + number_in(dir, "cpu.cfs_period_us", 0);
    return period > 0 ? quota / period : 0;
}

static double bytes_allowed(const char *dir)
{
    return number_in(dir, "memory.max", 0) + number_in(dir, "memory.limit_in_bytes", 0);
}

/* MOST, or the tightest positive limit from our cgroup up to the root if that is less. */
static double within_cgroups(double most, const char *controller, double (*allowed)(const char *))
{
    const char *groups = fs_text("/proc/self/cgroup");
    const char *v1 = str_format("^\\d+:(?:\\w+,)*%s(?:,\\w+)*:(/.*)", controller);
    const char *own = groups ? regex_first(v1, groups) : NULL, *tree = own ? controller : "";
    own = own || !groups ? own : regex_first("^0::(/.*)", groups);
    for (const char *group = own ? own : "/";; group = path_dir(group)) {
        double limit = allowed(str_format("/sys/fs/cgroup/%s%s", tree, group));
        most = limit > 0 && limit < most ? limit : most;
        if (str_equal(group, "/"))
            return most;
    }
}

unsigned usable_cores(void)
{
    cpu_set_t allowed[8]; /* one set holds only 1024 cores */
    long cores = sched_getaffinity(0, sizeof allowed, allowed) == 0
                     ? CPU_COUNT_S(sizeof allowed, allowed)
                     : sysconf(_SC_NPROCESSORS_ONLN);
    return (unsigned)(within_cgroups((double)cores, "cpu", cores_allowed) + 0.999);
}

uint64_t usable_memory(void)
{
    double installed = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    return (uint64_t)within_cgroups(installed, "memory", bytes_allowed);
}

const char *machine_identity(void)
{
    static char digest[DIGEST_LENGTH + 1];
    if (*digest)
        return digest;
    struct buf mounts = {0}, status = {0};
    fs_read("/proc/self/status", SIZE_MAX, &status);
    fs_read("/proc/self/mountinfo", SIZE_MAX, &mounts);
    struct strs parts =
        regex_all("^\\d+ \\d+ \\S+ (\\S+ /(?:proc|sys)\\S*)", buf_string(&mounts), mounts.size);
    strs_append(&parts, STRS(str_format("%u %ju", usable_cores(), (uintmax_t)usable_memory()),
                             fs_text("/proc/sys/kernel/random/boot_id")));
    strs_append(&parts, regex_all("^(\\w+_allowed:.*)", buf_string(&status), status.size));
    strs_append(&parts, STRS(fs_text("/sys/devices/system/cpu/online"),
                             fs_text("/sys/devices/system/node/online")));
    return memcpy(digest, digest_strings(&parts), sizeof digest);
}

static const char *field_of(const char *field, const char *cpuinfo)
{
    return regex_first(str_format("^%s\\s*:(.*)\n", field), cpuinfo);
}

const char *cpu_in(const char *cpuinfo)
{
    struct strs fields = STRS("vendor_id", "cpu family", "model", "stepping", "flags"),
                values = {0};
    STR_EACH (field, &fields)
        strs_append(&values, STRS(field_of(field, cpuinfo)));
    return values.count == fields.count ? digest_strings(&values) : NULL;
}

/* Enough for one core; the whole file is slow to read on a large machine. */
static const char *first_core(void)
{
    enum { CPUINFO_BYTES = 16384 };
    static char text[CPUINFO_BYTES + 1];
    struct buf info = {0};
    if (!*text) {
        fs_read("/proc/cpuinfo", CPUINFO_BYTES, &info);
        snprintf(text, sizeof text, "%s", buf_string(&info));
    }
    return text;
}

const char *host_cpu(void)
{
    static char digest[DIGEST_LENGTH + 1];
    if (*digest)
        return digest;
    const char *found = cpu_in(first_core());
    return found ? memcpy(digest, found, sizeof digest) : NULL;
}

/* glibc's source shows the few features by which it chooses its code. Of Intel's library we know no
 * such thing, so all count but those that only describe the kernel or its mitigations. It also
 * starts from the processor's estimate of a reciprocal, which each family may make in its own way.
 */
const char *host_arithmetic(bool is_glibc)
{
    struct strs of_glibc = STRS("sse4_?", "avx", "avx2", "fma*"),
                of_kernel = STRS("hypervisor", "ht", "*_tsc", "tsc_*", "ibpb*", "ibrs*", "stibp",
                                 "*ssbd", "md_clear", "flush_l1d", "arch_capabilities", "pti");
    const char *info = first_core(), *flags = field_of("flags", info);
    struct strs all = strs_split(flags, " "), found = {0};
    if (!is_glibc)
        found = STRS(field_of("vendor_id", info), field_of("cpu family", info));
    STR_EACH (flag, &all)
        if (is_glibc ? strs_match(of_glibc, flag) : !strs_match(of_kernel, flag))
            vec_push(&found, flag);
    strs_sort(&found);
    return flags ? digest_strings(&found) : NULL;
}
