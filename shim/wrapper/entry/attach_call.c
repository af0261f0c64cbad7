/* To the rest of the shim an attached tool is the real tool, under its usual path. That path leads back to
 * this program, so it is made a builtin that goes straight to the real file. */
#include "wrapper/entry/attach_call.h"

#include "base/builtin.h"
#include "base/environment.h"
#include "base/files.h"
#include "base/message.h"
#include "store/install.h"
#include "toolchain/chain.h"
#include "toolchain/overlay_variables.h"
#include "toolchain/rocm.h"
#include "wrapper/entry/attach_copy.h"
#include "wrapper/entry/attach_own_path.h"
#include "wrapper/entry/pip_record.h"
#include "wrapper/entry/setup_step.h"
#include "wrapper/runner.h"

#include <unistd.h>

/* Names under which clang and lld take another command line than the one that the rules know. */
#define OTHER_DRIVERS "cl *-cl *-cl-* *cpp *cpp-* *flang* *dxc* *wasm-ld* *link *link-* ld64*"

static const char *real_file(void)
{
    const char *self = own_binary(), *kept = format("%s" UNSHIMMED_SUFFIX, self);
    if (path_exists(kept))
        return kept;
    /* pip's devel package unpacks as hard links to the core's programs, which must run from its own folders.
     */
    if (strstr(self, "/_rocm_sdk_") && adopt_linked_copy(self, own_stamp)) {
        pip_record_add(kept);
        return kept;
    }
    const char *shim = shim_behind_copy(self, own_stamp);
    /* Someone has copied or linked this file to another place, or it has been detached just now. */
    const char *origin = unshimmed_file(shim ? shim : own_stamp->path);
    struct attach_stamp stamp;
    if (!is_program(origin) && !equal(self, own_stamp->path))
        fail(EXIT_NOT_FOUND,
             "%s is not the real tool, but a copy of the shim that was attached as %s; copy "
             "%s" UNSHIMMED_SUFFIX " in its place, or run `hipshim detach` before the step that copies it",
             self, own_stamp->path, own_stamp->path);
    if (!is_program(origin) || read_stamp(origin, &stamp))
        fail(EXIT_NOT_FOUND, "the real tool, %s, is gone; run `hipshim detach` and reinstall it", kept);
    return origin;
}

/* argv[0] stays, since clang takes its driver mode and config files from it, and lld its flavor. */
static void use_real_file(struct invocation *call)
{
    call->file = real_file();
    keep_recorded_path(own_binary(), call->file, &call->argv, &call->env);
}

__attribute__((noreturn)) static void exec_real_file(const char *const *argv, const struct strings *env)
{
    struct invocation call = {.argv = strings_of(argv), .env = *env};
    use_real_file(&call);
    exec_file_or_fail(call.file, call.argv.items, &call.env);
}

/* A path that runs this tool under NAME, or NULL. The stubs in AMD's wheels run one file under another's
 * name. */
static const char *path_with_name(const char *name)
{
    if (equal(base_name(invoked_path()), name))
        return invoked_path();
    const char *sibling = path_join(dir_name(invoked_path()), name);
    return unshimmed_file(sibling) != sibling ? sibling : NULL;
}

/* The name by which the rules know this call. A link such as cc or ld is the tool that it leads to. */
static const char *tool_name(const char *called)
{
    const char *file = base_name(own_stamp->path);
    if (tool_named(called) == tool_named(file))
        return called;
    if (tool_named(file) == TOOL_CLANG)
        return strstr(called, "++") ? "clang++" : "clang";
    return tool_named(file) == TOOL_LLD ? "ld.lld" : file;
}

/* The tree may have been moved since the attach, or the copy taken out of it. */
static struct tool_request supplied_tool(void)
{
    const char *shim = shim_behind_copy(own_binary(), own_stamp);
    const char *root = dir_name(dir_name(shim ? shim : own_stamp->path));
    return (struct tool_request){.name = base_name(own_stamp->path), .supplied_root = root};
}

/* CMake takes its default archs from the enumerator. An attach stays in effect when programs run, so any
 * other caller must still learn which GPUs are present. */
__attribute__((noreturn)) static void run_enumerator(const char *const *argv, struct strings *env)
{
    const char *caller = link_target(format("/proc/%d/exe", (int)getppid()));
    bool is_for_cmake = caller && matches_any(base_name(caller), "cmake* ccmake") && !shim_is_turned_off(env);
    struct command *cmd = is_for_cmake ? setup_step(ENUMERATOR, own_binary(), argv + 1, env, true) : NULL;
    exec_real_file(argv, cmd ? &cmd->env : env);
}

struct request attached_request(const char *const *argv)
{
    struct strings env = env_current();
    if (own_stamp->is_supplied)
        return (struct request){supplied_tool(), argv + 1, env};
    if (equal(base_name(own_stamp->path), ENUMERATOR))
        run_enumerator(argv, &env);
    const char *called = base_name(argv[0]), *path = path_with_name(called);
    bool is_handled =
        !path || chain_has_acted(&env) || chain_has_run(&env, path) || chain_has_run(&env, argv[0]);
    if (is_handled || matches_any(called, OTHER_DRIVERS) || (argv[1] && after_prefix(argv[1], "-cc1")))
        exec_real_file(argv, &env);
    builtin_install((struct builtin){.path = path, .start = use_real_file});
    return (struct request){{.name = tool_name(called), .path = path}, argv + 1, env};
}
