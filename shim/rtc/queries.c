#include "rtc/queries.h"

#include "base/environment.h"
#include "base/files.h"
#include "command/target_id.h"
#include "config/wanted_archs.h"
#include "rtc/loaded.h"
#include "rtc/program.h"
#include "store/layouts.h"

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>

#define RUNTIME "libamdhip64.so"
#define COMGR "libamd_comgr"
#define ISA_PREFIX "amdgcn-amd-amdhsa--"

enum {
    PROPERTIES_SIZE = 8192, /* ample for hipDeviceProp_t, which starts with the marketing name */
    MARKETING_NAME_SIZE = 256
};

/* hipRTC loads its comgr with its first program. */
static void load_comgr(const struct hiprtc *hiprtc)
{
    void *real = NULL;
    if (hiprtc->CreateProgram(&real, ";", "empty", 0, NULL, NULL) == HIPRTC_SUCCESS)
        real_program_destroy(hiprtc, real);
}

/* A comgr handle is a struct that holds one 64-bit number, so it is passed as that number. */
static bool comgr_takes(const char *comgr, const char *id)
{
    int (*create)(uint64_t *) = (int (*)(uint64_t *))loaded_symbol(comgr, "amd_comgr_create_action_info");
    int (*destroy)(uint64_t) = (int (*)(uint64_t))loaded_symbol(comgr, "amd_comgr_destroy_action_info");
    int (*set_isa)(uint64_t, const char *) =
        (int (*)(uint64_t, const char *))loaded_symbol(comgr, "amd_comgr_action_info_set_isa_name");
    const char *isa = format(ISA_PREFIX "%s", id);
    uint64_t action;
    if (!create || !destroy || !set_isa || create(&action) != 0)
        return false;
    bool taken = set_isa(action, isa) == 0;
    destroy(action);
    return taken;
}

static bool any_comgr_takes(const char *id)
{
    for_each_string (comgr, loaded_objects(COMGR))
        if (comgr_takes(comgr, id))
            return true;
    return false;
}

/* hipRTC crashes on an arch that comgr refuses. */
static bool knows_arch(const struct hiprtc *hiprtc, const char *id)
{
    if (any_comgr_takes(id))
        return true;
    load_comgr(hiprtc);
    struct target_id parsed;
    return loaded_objects(COMGR).count ? any_comgr_takes(id) : target_id_parse(id, &parsed);
}

static struct strings known_processors(const struct hiprtc *hiprtc)
{
    load_comgr(hiprtc);
    struct strings names = {0};
    for_each_string (comgr, loaded_objects(COMGR)) {
        int (*name_at)(size_t, const char **) =
            (int (*)(size_t, const char **))loaded_symbol(comgr, "amd_comgr_get_isa_name");
        const char *isa;
        for (size_t i = 0; name_at && name_at(i, &isa) == 0; i++) {
            const char *name = after_prefix(isa, ISA_PREFIX);
            if (name && !strings_has(&names, name))
                strings_add(&names, name);
        }
    }
    return names;
}

/* The offset of gcnArchName differs between releases, but no other field holds a target id. */
static const char *arch_in_properties(const char *properties)
{
    struct target_id id;
    for (const char *at = properties + MARKETING_NAME_SIZE; at < properties + PROPERTIES_SIZE; at++)
        if (after_prefix(at, "gfx") && target_id_parse(at, &id))
            return target_id_text(&id);
    return NULL;
}

/* RUNTIME is a loaded object, or NULL for the whole process. */
static struct rtc_device device_of(const char *runtime)
{
    int (*get_device)(int *) = (int (*)(int *))loaded_symbol(runtime, "hipGetDevice");
    int device;
    if (!get_device || get_device(&device) != 0)
        return (struct rtc_device){0};
    for_each_string (name, text_split("hipGetDevicePropertiesR0600 hipGetDeviceProperties", " ")) {
        int (*get_properties)(void *, int) = (int (*)(void *, int))loaded_symbol(runtime, name);
        char *properties = alloc(PROPERTIES_SIZE + 1);
        if (get_properties && get_properties(properties, device) == 0)
            return (struct rtc_device){arch_in_properties(properties),
                                       (void *)get_device == loaded_symbol(RUNTIME, "hipGetDevice")};
    }
    return (struct rtc_device){0};
}

/* hipRTC loads the runtime only by its unversioned name, which is missing unless the development package is
 * installed. */
static struct rtc_device current_device(const struct hiprtc *hiprtc)
{
    load_comgr(hiprtc); /* before a runtime of another release can bring its own */
    struct strings runtimes = loaded_objects("libamdhip64");
    if (!runtimes.count)
        runtimes = dir_glob(dir_name(hiprtc_path(hiprtc)), RUNTIME "*");
    strings_add(&runtimes, RUNTIME);
    struct rtc_device device = device_of(NULL);
    for_each_string (runtime, runtimes)
        if (!device.arch && dlopen(runtime, RTLD_LAZY | RTLD_NODELETE))
            device = device_of(runtime);
    dlerror();
    struct strings env = env_current(), gpus = device.arch ? (struct strings){0} : gpus_as_overridden(&env);
    return gpus.count ? (struct rtc_device){.arch = gpus.items[0]} : device;
}

/* The major version of comgr's LLVM. It is 0 if LLVM is linked statically, as in AMD's packages, which ship
 * only the matching headers. */
static unsigned long llvm_major(void)
{
    for_each_string (comgr, loaded_objects(COMGR)) {
        const char *llvm = base_name(object_path(loaded_symbol(comgr, "LLVMContextCreate")));
        if (after_prefix(llvm, "libLLVM"))
            return strtoul(llvm + strcspn(llvm, "0123456789"), NULL, 10);
    }
    return 0;
}

/* clang's header folder: the one for hipRTC's LLVM version if it is installed, and otherwise the one closest
 * to hipRTC. */
static const char *clang_headers(const struct hiprtc *hiprtc, const struct strings *env)
{
    const char *library = real_path(hiprtc_path(hiprtc)), *rocm = env_get(env, "ROCM_PATH"), *nearest = NULL;
    const char *const roots[] = {library ? dir_name(dir_name(library)) : NULL,
                                 rocm ? rocm : STANDARD_ROCM_ROOT, "/usr"};
    unsigned long wanted = llvm_major();
    for (size_t i = !library; i < COUNT_OF(roots); i++)
        for_each_string (header, layout_files(roots[i], PART_LLVM_LIBRARIES, "clang/*/include/stddef.h")) {
            const char *dir = dir_name(header);
            if (!wanted || strtoul(base_name(dir_name(dir)), NULL, 10) == wanted)
                return dir;
            nearest = nearest ? nearest : dir;
        }
    return nearest;
}

const struct rtc_queries rtc_queries = {current_device, knows_arch, known_processors, clang_headers};
