#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/processors.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/macros.h"
#include "inspect/sources/source_scan.h"

struct gated_header {
    const char *name, *users;
    const char *option, *option_home; /* the macro that turns the modifiers on, and where its default is */
};

static const struct gated_header gated_headers[] = {
    {"hipcub/backend/rocprim/thread/thread_load.hpp", "*hipcub/*", "HIPCUB_THREAD_LOAD_USE_CACHE_MODIFIERS",
     "hipcub/thread/thread_load.hpp"},
    {"hipcub/backend/rocprim/thread/thread_store.hpp", "*hipcub/*", "HIPCUB_THREAD_STORE_USE_CACHE_MODIFIERS",
     "hipcub/thread/thread_store.hpp"},
    {"rocprim/thread/thread_load.hpp", ROCPRIM_USERS, "ROCPRIM_THREAD_LOAD_USE_CACHE_MODIFIERS",
     "rocprim/config.hpp"},
    {"rocprim/thread/thread_store.hpp", ROCPRIM_USERS, "ROCPRIM_THREAD_STORE_USE_CACHE_MODIFIERS",
     "rocprim/config.hpp"},
};

static bool uses_modifiers(struct command *cmd, const struct gated_header *header)
{
    const char *chosen = command_macro(cmd, header->option, PASS_DEVICE).value;
    if (chosen)
        return !equal(chosen, "0");
    const char *defaults = header_text(command_find_header(cmd, header->option_home));
    if (!defaults || !strstr(defaults, format("define %s 0", header->option)))
        return true;
    struct source_search own_choice = {.macros = header->option, .unread = ROCPRIM_USERS};
    return command_search_sources(cmd, &own_choice) != REACH_NO;
}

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

/* The text that the command needs in place of HEADER, which is at PATH; empty if it needs none. */
static struct buffer widened_header(struct command *cmd, const struct gated_header *header, const char *path,
                                    const struct strings *processors)
{
    const char *original = header_text(path);
    struct buffer text = {0};
    if (!original || command_remaps_header(cmd, path))
        return text;
    buffer_add_text(&text, original);
    bool widened = false;
    for_each_string (name, *processors)
        widened |= widen_gates(&text, processor_named(name));
    bool is_needed =
        widened && command_includes(cmd, header->users) != REACH_NO && uses_modifiers(cmd, header);
    return is_needed ? text : (struct buffer){0};
}

static struct strings processors_with_twin(const struct command *cmd)
{
    struct strings processors = {0};
    for_each_string (name, command_processors(cmd))
        if (processor_named(name) && processor_named(name)->cache_twin)
            strings_add(&processors, name);
    return processors;
}

static bool may_get_old_modifiers(struct command *cmd)
{
    struct strings processors =
        command_has_device_pass(cmd) ? processors_with_twin(cmd) : (struct strings){0};
    if (!processors.count || !command_may_include_libraries(cmd))
        return false;
    for (const struct gated_header *each = gated_headers; each < gated_headers + COUNT_OF(gated_headers);
         each++)
        if (widened_header(cmd, each, command_find_header(cmd, each->name), &processors).size)
            return true;
    return false;
}

static bool fails_too_late(struct command *cmd)
{
    return command_defers_device_link(cmd);
}

static void use_twins_modifiers(struct command *cmd)
{
    struct strings processors = processors_with_twin(cmd);
    for (const struct gated_header *each = gated_headers; each < gated_headers + COUNT_OF(gated_headers);
         each++) {
        const char *path = command_find_header(cmd, each->name);
        struct buffer text = widened_header(cmd, each, path, &processors);
        if (text.size)
            command_remap_header(cmd, path, &text);
    }
}

RULE(cache_modifiers) = {
    .id = "cache-modifiers",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = may_get_old_modifiers,
    .is_certain = fails_too_late,
    .apply = use_twins_modifiers,
    .symptoms = SYMPTOMS("thread/thread_load.hpp:*: error: invalid operand for instruction",
                         "thread/thread_store.hpp:*: error: invalid operand for instruction"),
    .triggers = SYMPTOMS("invalid operand for instruction"),
    .reason = "The installed hipCUB or rocPRIM would give gfx950 the cache modifiers of older GPUs, which it "
              "lacks.",
    .cure = "Gives ThreadLoad and ThreadStore on gfx950 the cache modifiers of gfx942.",
    .risk = "Checked by disassembly, not on a GPU.",
};
