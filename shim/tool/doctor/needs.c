/* Which rules a toolchain needs: those that fire on it for commands that are right as they stand. */
#include "base/digest.h"
#include "base/files.h"
#include "base/process.h"
#include "tool/doctor/checkup.h"
#include "toolchain/resolve.h"
#include "toolchain/toolchain.h"

#define RUNTIME "#include <hip/hip_runtime.h>\n"

struct sample {
    const char *occasion;
    const char *flags;
    const char *source;
    bool is_for_clang;
    bool names_archs;
};

static const struct sample plain_samples[] = {
    {"any compile", "-c", RUNTIME, false, false},
    {"any link", "", RUNTIME, false, false},
};

static const struct sample samples[] = {
    {"clang, as CMake runs it", "--hip-link", RUNTIME, true, false},
    {"-fgpu-rdc", "-fgpu-rdc --hip-link", RUNTIME, false, false},
    {"rocPRIM, hipCUB and rocThrust", "-c", RUNTIME "#include <rocprim/rocprim.hpp>\n", false, false},
    {"an arch list made for ROCm 6.0",
     "-c --offload-arch=gfx90a --offload-arch=gfx940 --offload-arch=gfx941 --offload-arch=gfx942", RUNTIME,
     false, true},
    {"code that reads the wavefront size", "-c", RUNTIME "int lanes = __AMDGCN_WAVEFRONT_SIZE;\n", false,
     false},
    {"a distribution's hardening flags",
     "-c -fcf-protection -fstack-protector-strong -fstack-clash-protection -D_GLIBCXX_ASSERTIONS",
     RUNTIME "#include <array>\n", false, false},
};

/* As TVM makes it: ockl is linked in, and the library that defines its constant is not. */
static const char tvm_module[] = "@__oclc_ABI_version = external addrspace(4) constant i32\n"
                                 "@use = global i32 addrspace(4)* @__oclc_ABI_version\n";

static void note_rules(struct checkup *checkup, const char *real, const struct strings *arguments,
                       const char *occasion)
{
    const struct command *cmd = checkup_rewrite(checkup, checkup_default_settings(checkup), real, arguments);
    for (const struct change *change = cmd->changes; change; change = change->next) {
        const struct rule *rule = registry_named(&checkup->settings->registry, change->rule);
        struct need *need;
        LL_SEARCH_SCALAR(checkup->needs, need, rule, rule);
        if (need || !rule)
            continue;
        need = alloc(sizeof *need);
        *need = (struct need){.rule = rule, .occasion = occasion, .reason = change->reason};
        DL_APPEND(checkup->needs, need);
    }
}

static void try_sample(struct checkup *checkup, const struct sample *sample)
{
    const char *real = sample->is_for_clang ? checkup->rocm.clang : checkup_compiler(checkup);
    if (!real)
        return;
    struct strings arguments = text_split(sample->flags, " ");
    if (!sample->names_archs)
        for_each_string (arch, checkup_archs(checkup))
            strings_add(&arguments, format("--offload-arch=%s", arch));
    strings_add(&arguments,
                checkup_write(checkup, format("%s.hip", digest(sample->source, strlen(sample->source))),
                              sample->source));
    note_rules(checkup, real, &arguments, sample->occasion);
}

static void try_device_link(struct checkup *checkup)
{
    const char *lld = real_tool_on_path("ld.lld", &checkup->env), *object = path_join(checkup->dir, "tvm.o");
    if (!lld && checkup->rocm.llvm_bin)
        lld = path_join(checkup->rocm.llvm_bin, "ld.lld");
    if (!checkup->rocm.clang || !is_program(lld))
        return;
    struct strings compile =
        strings_of(ARGS(checkup->rocm.clang, "--target=amdgcn-amd-amdhsa", "-mcpu=gfx900", "-nogpulib", "-c",
                        checkup_write(checkup, "tvm.ll", tvm_module), "-o", object));
    struct strings link = strings_of(ARGS("--no-undefined", "-shared", object));
    if (process_run(&compile, &checkup->env, PROBE_SECONDS).status == 0)
        note_rules(checkup, lld, &link, "ld.lld, as TVM runs it");
}

void find_needs(struct checkup *checkup)
{
    for (size_t i = 0; i < COUNT_OF(plain_samples); i++)
        try_sample(checkup, &plain_samples[i]);
    checkup->needs_shim_always = checkup->needs;
    for (size_t i = 0; i < COUNT_OF(samples); i++)
        try_sample(checkup, &samples[i]);
    try_device_link(checkup);
}
