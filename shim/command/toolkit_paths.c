#include "command/toolkit_paths.h"

#include "command/edit.h"
#include "store/toolkit_layout.h"

static bool may_name_toolkit(const struct arg *arg)
{
    const struct arg *option = arg->role == ROLE_VALUE ? arg - 1 : arg;
    if (arg->role == ROLE_INPUT)
        return !arg->language;
    return option->option == OPT_INCLUDE_DIR || option->option == OPT_ISYSTEM ||
           option->option == OPT_IDIRAFTER || option->option == OPT_FORCED_INCLUDE ||
           option->option == OPT_LIBRARY_DIR || option->option == OPT_XLINKER;
}

static const char *with_twin(const char *piece, const char *top)
{
    const char *path = strchr(piece, '/');
    bool is_absolute = path && (path == piece || matches_any(text_copy(piece, (size_t)(path - piece)),
                                                             "-[ILR] -isystem -idirafter -include -*="));
    const char *twin = is_absolute ? toolkit_twin(top, path) : NULL;
    return twin ? format("%.*s%s", (int)(path - piece), piece, twin) : piece;
}

/* -Wl, and run paths are lists. */
static const char *with_twins(const char *text, const char *top)
{
    struct buffer result = {0};
    while (*text) {
        size_t length = strcspn(text, ",:");
        buffer_add_text(&result, with_twin(text_copy(text, length), top));
        text += length;
        if (*text)
            buffer_add(&result, text++, 1);
    }
    return buffer_text(&result);
}

void command_use_toolkit(struct command *cmd, const char *top)
{
    for (size_t i = 0; i < cmd->count; i++) {
        const char *text = cmd->args[i].text;
        const char *changed = may_name_toolkit(&cmd->args[i]) ? with_twins(text, top) : text;
        if (!equal(changed, text))
            command_replace(cmd, i, changed);
    }
}
