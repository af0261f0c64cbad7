#include "wrapper/drivers.h"

#include "base/message.h"
#include "hipcc/hipcc.h"

static const struct driver *const drivers[] = {&hipcc_driver};

/* With the shim turned off there is still no other tool, so only disabling the rule takes ours away. */
const char *supply_driver(const struct request *request)
{
    for (size_t i = 0; i < COUNT_OF(drivers); i++) {
        struct builtin builtin = drivers[i]->builtin;
        builtin.path = drivers[i]->path_for(&request->tool, &request->env);
        if (!builtin.path)
            continue;
        if (rule_is_disabled(drivers[i]->rule, &request->env))
            fail(EXIT_NOT_FOUND, "there is no %s, and the rule %s is disabled", builtin.path,
                 drivers[i]->rule);
        builtin_install(builtin);
        return builtin.path;
    }
    return NULL;
}
