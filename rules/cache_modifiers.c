#include "includes.h"
#include "processors.h"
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
    const char *path = command_find_header(cmd, gated_headers[index].name), *original = header_text(path);
    if (!original || command_remaps_header(cmd, path))
        return;
    struct buffer text = {0};
    buffer_add_text(&text, original);
    bool widened = false;
    for_each_string (name, *processors)
        widened |= widen_gates(&text, processor_named(name));
    if (widened && command_includes(cmd, gated_headers[index].users) != REACH_NO)
        command_remap_header(cmd, path, &text);
}

static void use_twins_modifiers(struct command *cmd)
{
    if (!command_has_device_pass(cmd))
        return;
    struct strings processors = {0};
    for_each_string (name, command_processors(cmd))
        if (processor_named(name) && processor_named(name)->cache_twin)
            strings_add(&processors, name);
    if (!processors.count || !command_may_include_libraries(cmd))
        return;
    for (size_t i = 0; i < COUNT_OF(gated_headers); i++)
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
