#include "rules/setup/setup.h"

#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "base/process.h"
#include "store/install.h"
#include "store/overlay_layout.h"
#include "toolchain/toolchain.h"

#include <unistd.h>

struct strings processors_of(const struct strings *ids)
{
    struct strings processors = {0};
    for_each_string (id, *ids) {
        const char *processor = text_copy(id, strcspn(id, ":"));
        if (!strings_has(&processors, processor))
            strings_add(&processors, processor);
    }
    return processors;
}

/* Later releases of CMake also search lib64 and lib/TRIPLE, and keep the result in this variable. */
static bool searches_only_lib(const char *cmake)
{
    if (!cmake || !after_prefix(base_name(cmake), "cmake"))
        return false;
    struct strings modules =
        dir_glob(dir_name(dir_name(cmake)), "share/cmake*/Modules/CMakeDetermineHIPCompiler.cmake");
    struct buffer text = {0};
    return modules.count && read_file(modules.items[0], 1 << 20, &text) &&
           !strstr(buffer_text(&text), "CMAKE_HIP_COMPILER_ROCM_LIB");
}

bool cmake_misses_hip(const char *cmake, const char *root)
{
    return root && !is_dir(path_join(root, "lib/cmake/hip-lang")) && searches_only_lib(real_path(cmake));
}

bool calling_cmake_misses_hip(const char *root)
{
    return cmake_misses_hip(format("/proc/%d/exe", (int)getppid()), root);
}

void append_to_path(struct command *cmd, const char *dir)
{
    if (!dir)
        return;
    struct strings dirs = env_path(&cmd->env);
    for_each_string (present, dirs)
        if (same_file(present, dir))
            return;
    const char *path = env_lookup(&cmd->env, "PATH");
    if (!strchr(dir, ':'))
        command_setenv(cmd, "PATH", format("%s:%s", path ? path : strings_join(&dirs, ":"), dir));
}

const char *overlay_folder(const struct command *cmd, const struct rocm *rocm, const char *folder)
{
    if (equal(cmd->argv_in[0], FOR_OTHER_USERS)) {
        const char *top = installed_path(FIXED_OVERLAY);
        if (same_file(overlay_counterpart(top), rocm->root) && is_dir(path_join(top, folder)))
            return path_join(top, folder);
        say("warning: %s does not match this ROCm and is left off PATH; run `hipshim setup` first", top);
        return NULL;
    }
    struct strings query = strings_of(ARGS(installed_path("bin/hipshim"), "path"));
    struct process_result answer = process_run(&query, &cmd->env, PROBE_SECONDS);
    if (answer.status == 0 && answer.out.size)
        return path_join(dir_name(text_trim(answer.out.data)), folder);
    say("warning: `hipshim path` fails, so PATH gets no folder of an overlay");
    return NULL;
}
