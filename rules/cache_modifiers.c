#include "archs.h"
#include "base/files.h"
#include "includes.h"
#include "rule.h"
#include "source_scan.h"
#include "target_id.h"

static const struct {
    const char *name, *users;
} gated_headers[] = {
    {"hipcub/backend/rocprim/thread/thread_load.hpp", "*hipcub/*"},
    {"hipcub/backend/rocprim/thread/thread_store.hpp", "*hipcub/*"},
    {"rocprim/thread/thread_load.hpp", ROCPRIM_USERS},
    {"rocprim/thread/thread_store.hpp", ROCPRIM_USERS},
};

/* Lets PROCESSOR through each gate of its twin. False if the text has none, or knows the processor. */
static bool widen_gates(struct buffer *text, const struct processor *processor)
{
    const char *own = processor_macro(processor->name),
               *gate = format("defined(%s)", processor_macro(processor->cache_twin));
    if (strstr(text->data, own) || !strstr(text->data, gate))
        return false;
    struct buffer widened = {0};
    const char *rest = text->data;
    for (const char *found; (found = strstr(rest, gate)); rest = found + strlen(gate))
        buffer_printf(&widened, "%.*s(%s || defined(%s))", (int)(found - rest), rest, gate, own);
    buffer_add_text(&widened, rest);
    *text = widened;
    return true;
}

static void widen_header(struct command *cmd, size_t index, const struct strings *processors)
{
    const char *path = command_find_header(cmd, gated_headers[index].name);
    struct buffer text = {0};
    if (!path || command_remaps_header(cmd, path) || !read_file(path, 64 << 20, &text))
        return;
    bool widened = false;
    for_each_string (name, *processors)
        widened |= widen_gates(&text, processor_named(name));
    if (widened && command_includes(cmd, gated_headers[index].users) != REACH_NO)
        command_remap_header(cmd, path, &text);
}

static void use_twins_modifiers(struct command *cmd)
{
    struct strings processors = {0};
    struct target_id id;
    if (!command_has_device_pass(cmd))
        return;
    for_each_string (text, command_archs(cmd))
        if (target_id_parse(text, &id) && processor_named(id.processor) &&
            processor_named(id.processor)->cache_twin)
            strings_add(&processors, id.processor);
    for (size_t i = 0; processors.count && i < COUNT_OF(gated_headers); i++)
        widen_header(cmd, i, &processors);
}

RULE(cache_modifiers) = {
    .id = "cache-modifiers",
    .phase = PHASE_HEADERS,
    .tools = TOOL_HIP_COMPILERS,
    .apply = use_twins_modifiers,
    .symptoms = SYMPTOMS("flat_load_* glc", "flat_store_* glc"),
    .reason = "The installed hipCUB or rocPRIM would give gfx950 the cache modifiers of older GPUs, which it "
              "lacks.",
    .cure = "Gives ThreadLoad and ThreadStore on gfx950 the cache modifiers of gfx942.",
    .risk = "Checked by disassembly, not on a GPU.",
};
