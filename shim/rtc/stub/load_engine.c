#include "rtc/stub/stub.h"

#include <dlfcn.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* The loader recorded the stub's folder at start-up, so a later chdir does not matter. */
static void *open_beside_stub(void)
{
    char path[PATH_MAX + sizeof "/" RTC_ENGINE_FILE];
    Dl_info info;
    void *stub;
    if (!dladdr1((void *)open_beside_stub, &info, &stub, RTLD_DL_LINKMAP) ||
        dlinfo(stub, RTLD_DI_ORIGIN, path) != 0)
        return NULL;
    memcpy(path + strlen(path), "/" RTC_ENGINE_FILE, sizeof "/" RTC_ENGINE_FILE);
    return dlopen(path, RTLD_NOW | RTLD_LOCAL);
}

/* Threads that race get the same library. */
const struct rtc_engine *rtc_engine(void)
{
    static const struct rtc_engine *_Atomic engine;
    static atomic_bool failed;
    if (engine || failed)
        return engine;
    void *library = open_beside_stub();
    if (library)
        engine = plain_dlsym(library, RTC_ENGINE_SYMBOL);
    if (!engine && !atomic_exchange(&failed, true))
        dprintf(STDERR_FILENO, "hipshim: warning: hipRTC runs unchanged: %s\n", dlerror());
    return engine;
}
