#include "wrapper/fast/capacity.h"

#include "base/files.h"

#include <limits.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#define CGROUPS "/sys/fs/cgroup"
#define UNLIMITED LLONG_MAX

/* A pass of a PyTorch extension takes about this much. */
static const long long bytes_for_a_pass = 2LL << 30;

static const char *text_of(const char *dir, const char *name)
{
    struct buffer text = {0};
    return read_file(path_join(dir, name), 1 << 16, &text) ? text.data : "";
}

static long long number_after(const char *text, const char *label)
{
    const char *digits = text_between(text, label, "\n");
    return digits ? strtoll(digits, NULL, 10) : 0;
}

/* "max", -1 and a missing file all mean no limit. */
static long long limit_in(const char *dir, const char *name)
{
    long long limit = strtoll(text_of(dir, name), NULL, 10);
    return limit > 0 ? limit : UNLIMITED;
}

/* The folders of this process's control group and of those above it, in version 2 and in version 1. */
static struct strings cgroup_dirs(void)
{
    struct strings dirs = {0};
    for_each_string (line, text_split(text_of("/proc/self", "cgroup"), "\n")) {
        const char *controllers = text_between(line, ":", ":"), *path = strchr(line, '/');
        if (!controllers || !path || (*controllers && !matches_any(controllers, "memory cpu cpu,*")))
            continue;
        for (const char *before = NULL; !equal(path, before); before = path, path = dir_name(path))
            strings_add(&dirs, format(CGROUPS "/%s%s", controllers, path));
    }
    return dirs;
}

static long long cores_allowed_by(const char *dir)
{
    long long quota = MIN(limit_in(dir, "cpu.max"), limit_in(dir, "cpu.cfs_quota_us"));
    long long period =
        number_after(text_of(dir, "cpu.max"), " ") + number_after(text_of(dir, "cpu.cfs_period_us"), "");
    return quota == UNLIMITED || period <= 0 ? UNLIMITED : (quota + period - 1) / period;
}

static long long memory_allowed_by(const char *dir)
{
    return MIN(limit_in(dir, "memory.max"), limit_in(dir, "memory.limit_in_bytes"));
}

int capacity_in_passes(void)
{
    cpu_set_t cores;
    long long passes = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    for_each_string (dir, cgroup_dirs())
        passes = MIN(passes, MIN(cores_allowed_by(dir), memory_allowed_by(dir) / bytes_for_a_pass));
    return (int)MAX(passes, 1);
}

/* The fourth field of loadavg is RUNNING/TOTAL, and counts this process too. */
bool capacity_has_idle_core(void)
{
    struct strings fields = text_split(text_of("/proc", "loadavg"), " ");
    return fields.count > 3 && strtol(fields.items[3], NULL, 10) - 1 < sysconf(_SC_NPROCESSORS_ONLN);
}

bool capacity_has_memory(void)
{
    long long available = number_after(text_of("/proc", "meminfo"), "MemAvailable:") * 1024;
    for_each_string (dir, cgroup_dirs()) {
        /* Cached files count as used, but give way. */
        const char *usage = format("\n%s", text_of(dir, "memory.stat"));
        long long used = number_after(usage, "\nanon ") + number_after(usage, "\ntotal_rss ");
        available = MIN(available, memory_allowed_by(dir) - used);
    }
    return available >= bytes_for_a_pass;
}
