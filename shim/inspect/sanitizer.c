#include "inspect/sanitizer.h"

#include "command/target_id.h"

bool command_sanitizes_addresses(const struct command *cmd)
{
    bool asked = false, on_gpu = true;
    for (size_t i = 0; i < cmd->count; i++) {
        const char *text = cmd->args[i].text;
        if (cmd->args[i].role != ROLE_OPTION || cmd->args[i].pass == PASS_HOST || !strstr(text, "sanitize"))
            continue;
        struct strings on = text_split(after_prefix(text, "-fsanitize="), ","),
                       off = text_split(after_prefix(text, "-fno-sanitize="), ",");
        asked = (asked || strings_has(&on, "address")) && !strings_has(&off, "address") &&
                !strings_has(&off, "all");
        on_gpu = (on_gpu || equal(text, "-fgpu-sanitize")) && !equal(text, "-fno-gpu-sanitize");
    }
    return asked && on_gpu;
}

static bool has_xnack_on(const struct strings *ids, const char *processor)
{
    struct target_id id;
    for_each_string (text, *ids)
        if (target_id_parse(text, &id) && id.xnack == FEATURE_ON && equal(id.processor, processor))
            return true;
    return false;
}

struct strings target_ids_keeping_xnack(const struct strings *ids)
{
    struct strings split = {0}, settled = {0};
    struct target_id id;
    for_each_string (text, *ids) {
        if (target_id_parse(text, &id) && id.xnack == FEATURE_ANY && has_xnack_on(ids, id.processor)) {
            strings_add(&split, target_id_text(&(struct target_id){id.processor, id.sramecc, FEATURE_ON}));
            text = target_id_text(&(struct target_id){id.processor, id.sramecc, FEATURE_OFF});
        }
        strings_add(&split, text);
    }
    for_each_string (text, split)
        if (!strings_has(&settled, target_id_without_clash(&split, text)))
            strings_add(&settled, target_id_without_clash(&split, text));
    return settled;
}
