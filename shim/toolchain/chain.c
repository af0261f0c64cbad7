/* The variable holds a digest for each tool that was run, followed by + if the shim acted and - if not. */
#include "toolchain/chain.h"

#include "base/digest.h"
#include "base/environment.h"

static const char *links(const struct strings *env)
{
    const char *value = env_get(env, CHAIN_VARIABLE);
    return value ? value : "";
}

size_t chain_depth(const struct strings *env)
{
    return strlen(links(env)) / (DIGEST_LENGTH + 1);
}

bool chain_has_run(const struct strings *env, const char *path)
{
    return *links(env) && strstr(links(env), digest(path, strlen(path)));
}

bool chain_has_acted(const struct strings *env)
{
    return strchr(links(env), '+');
}

void chain_extend(struct strings *env, const char *path, bool acted)
{
    env_set(env, CHAIN_VARIABLE, format("%s%s%c", links(env), digest(path, strlen(path)), acted ? '+' : '-'));
}
