#include "command/tool.h"

#include "base/text.h"

static const struct {
    const char *name;
    enum tool tool;
} tools[] = {
    {"hipcc", TOOL_HIPCC},    {"hipconfig", TOOL_HIPCONFIG}, {"clang", TOOL_CLANG}, {"clang++", TOOL_CLANG},
    {"amdclang", TOOL_CLANG}, {"amdclang++", TOOL_CLANG},    {"ld.lld", TOOL_LLD},  {"lld", TOOL_LLD},
    {"amdlld", TOOL_LLD},     {"cc", TOOL_HOST_CC},          {"c++", TOOL_HOST_CC}, {"gcc", TOOL_HOST_CC},
    {"g++", TOOL_HOST_CC},
};

enum tool tool_named(const char *name)
{
    const char *dash = strrchr(name, '-');
    if (dash && dash[1] && !dash[1 + strspn(dash + 1, "0123456789.")])
        name = text_copy(name, (size_t)(dash - name));
    for (size_t i = 0; i < COUNT_OF(tools); i++)
        if (equal(name, tools[i].name))
            return tools[i].tool;
    /* Python and conda call their compiler by its triple. */
    return strstr(name, "-linux-") && tool_named(strrchr(name, '-') + 1) == TOOL_HOST_CC ? TOOL_HOST_CC
                                                                                         : TOOL_OTHER;
}
