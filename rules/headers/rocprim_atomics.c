#include "base/files.h"
#include "command/target_id.h"
#include "config/rule.h"
#include "inspect/processors.h"
#include "inspect/sources/directives.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/source_scan.h"
#include "store/install.h"

#define GATE "128-bit atomics not implemented"
#define FAMILY_PREFIX "ROCPRIM_TARGET_"
#define STORE_BITS "HIPSHIM_ROCPRIM_STORE_BITS"

/* config.hpp sorts archs into families in one #if chain. */
struct family_chain {
    struct buffer conditions;
    struct directive warning, end;
};

static bool defines_family(const struct directive *directive)
{
    const char *operand = directive_operand(directive, "define");
    return operand && matches_any(operand, FAMILY_PREFIX "*[[:blank:]]1");
}

static struct family_chain read_family_chain(const char *config)
{
    struct family_chain chain = {0};
    struct directive condition = {0};
    for (struct directive each = {0}; !chain.end.start && directive_next(config, &each);) {
        if (after_prefix(each.name, "if") || after_prefix(each.name, "elif"))
            condition = each;
        else if (condition.start && defines_family(&each))
            buffer_add(&chain.conditions, condition.start, (size_t)(condition.end - condition.start));
        else if (chain.conditions.size && after_prefix(each.name, "warning"))
            chain.warning = each;
        else if (chain.conditions.size && after_prefix(each.name, "endif"))
            chain.end = each;
    }
    return chain;
}

static bool chain_knows(const struct family_chain *chain, const char *processor)
{
    const char *number = after_prefix(processor, "gfx");
    if (!number)
        return strstr(chain->conditions.data, "__SPIRV__");
    int major_digits = (int)(ends_with(number, "-generic") ? strcspn(number, "-") : strlen(number) - 2);
    return strstr(chain->conditions.data, processor_macro(processor)) ||
           strstr(chain->conditions.data, format("__GFX%.*s__", major_digits, number));
}

/* Puts TEXT in place of a directive, and keeps the line numbers after it. */
static void replace_directive(struct buffer *out, const char **copied_to, const char *file,
                              const struct directive *directive, const char *text)
{
    size_t next_line = 1;
    for (const char *at = file; at < directive->end; at++)
        next_line += *at == '\n';
    buffer_add(out, *copied_to, (size_t)(directive->start - *copied_to));
    buffer_printf(out, "%s#line %zu\n", text, next_line);
    *copied_to = directive->end;
}

static void remap_config(struct command *cmd, const char *path, const char *config,
                         const struct family_chain *chain, const char *families, const char *ending)
{
    struct buffer out = {0};
    const char *copied_to = config;
    if (chain->warning.start)
        replace_directive(&out, &copied_to, config, &chain->warning, "");
    replace_directive(&out, &copied_to, config, &chain->end, format("#endif\n%s", families));
    buffer_printf(&out, "%s\n%s", copied_to, ending);
    command_remap_header(cmd, path, &out);
}

static const char *without_gate(const char *atomic, const char *stand_in)
{
    struct buffer out = {0};
    const char *copied_to = atomic;
    for (struct directive each = {0}; directive_next(atomic, &each);)
        if (directive_operand(&each, "error") && strstr(directive_operand(&each, "error"), GATE))
            replace_directive(&out, &copied_to, atomic, &each, stand_in);
    buffer_add_text(&out, copied_to);
    return out.data;
}

/* Makes CDNA3's 16-byte stores take their cache bits from a macro. NULL if it finds none of them. */
static const char *with_store_bits_macro(const char *atomic)
{
    struct buffer out = {0};
    const char *copied_to = atomic;
    for (const char *store = atomic; (store = strstr(store + 1, "_store_dwordx4\""));) {
        const char *bits = strstr(store, "sc1\"");
        if (bits && bits >= copied_to && bits < store + strcspn(store, "\n")) {
            buffer_printf(&out, "%.*s\" " STORE_BITS, (int)(bits - copied_to), copied_to);
            copied_to = bits + strlen("sc1\"");
        }
    }
    return out.size ? format("%s%s", out.data, copied_to) : NULL;
}

/* What config.hpp must say, after its own #if chain, in the device pass of PROCESSOR. */
static void add_family(struct buffer *families, const struct processor *processor)
{
    buffer_printf(families,
                  "#ifdef %s\n#undef " FAMILY_PREFIX "UNKNOWN\n#undef " FAMILY_PREFIX
                  "%s\n#define " FAMILY_PREFIX "%s 1\n",
                  processor_macro(processor->name), processor->family, processor->family);
    if (processor->store_bits)
        buffer_printf(families, "#define " STORE_BITS " \"%s\"\n", processor->store_bits);
    buffer_add_text(families, "#endif\n");
}

/* The rocPRIM that a command would read, and those of its processors that this rocPRIM has no family for. */
struct rocprim {
    const char *config_path, *config, *atomic_path, *atomic;
    struct family_chain chain;
    struct strings unknown;
};

static struct rocprim read_rocprim(struct command *cmd)
{
    struct rocprim rocprim = {.config_path = command_find_header(cmd, "rocprim/config.hpp")};
    rocprim.config = header_text(rocprim.config_path);
    if (!rocprim.config || command_remaps_header(cmd, rocprim.config_path))
        return rocprim;
    rocprim.chain = read_family_chain(rocprim.config);
    for_each_string (processor, command_processors(cmd))
        if (rocprim.chain.end.start && !chain_knows(&rocprim.chain, processor))
            strings_add(&rocprim.unknown, processor);
    rocprim.atomic_path = path_join(dir_name(rocprim.config_path), "intrinsics/atomic.hpp");
    rocprim.atomic = rocprim.unknown.count ? header_text(rocprim.atomic_path) : NULL;
    return rocprim;
}

static bool may_meet_gate(struct command *cmd)
{
    const char *atomic =
        command_compiles_hip(cmd) && command_may_include_libraries(cmd) ? read_rocprim(cmd).atomic : NULL;
    return atomic && strstr(atomic, GATE) && command_includes(cmd, ROCPRIM_USERS) != REACH_NO;
}

static bool is_gated_header(const char *path, const char *text, void *context)
{
    (void)context;
    return ends_with(path, "intrinsics/atomic.hpp") && strstr(text, GATE);
}

/* A host-only compile never fails, and yet must choose the same kernels as the device passes. */
static bool surely_needs_family(struct command *cmd)
{
    struct source_search own_family = {.macros = FAMILY_PREFIX "*", .unread = ROCPRIM_USERS};
    struct source_search gate = {.test = is_gated_header, .only_certain = command_has_device_pass(cmd)};
    return command_search_sources(cmd, &gate) >= (gate.only_certain ? REACH_YES : REACH_UNKNOWN) &&
           command_search_sources(cmd, &own_family) != REACH_YES;
}

static void teach_archs(struct command *cmd)
{
    struct rocprim rocprim = read_rocprim(cmd);
    const char *atomic = rocprim.atomic, *config = rocprim.config;
    if (!atomic || !config)
        return;
    const char *with_macro = with_store_bits_macro(atomic), *edited = atomic;
    struct buffer families = {0};
    struct strings notes = {0};
    bool needs_8_bytes = false;
    for_each_string (name, rocprim.unknown) {
        const struct processor *processor = processor_named(name);
        const char *family = processor ? processor->family : NULL;
        if (family && strstr(atomic, format(FAMILY_PREFIX "%s", family)) &&
            (!processor->store_bits || with_macro)) {
            add_family(&families, processor);
            edited = processor->store_bits ? with_macro : edited;
            strings_add(&notes, format("%s, which is %s", name, family));
        } else {
            needs_8_bytes = true;
            strings_add(&notes, format("%s, so all passes use 8-byte atomics", name));
        }
    }
    if (edited != atomic)
        buffer_add_text(&families, "#ifndef " STORE_BITS "\n#define " STORE_BITS " \"sc1\"\n#endif\n");
    const char *limit = needs_8_bytes ? header_text(installed_header("rocprim_8_byte_atomics.h")) : "";
    const char *stand_in = needs_8_bytes ? header_text(installed_header("rocprim_no_16_byte_access.h")) : "";
    if (!limit || !stand_in || (needs_8_bytes && !strstr(config, "ROCPRIM_MAX_ATOMIC_SIZE")))
        return;
    command_because(cmd, "The installed rocPRIM does not know %s.", strings_join(&notes, "; nor "));
    remap_config(cmd, rocprim.config_path, config, &rocprim.chain, buffer_text(&families), limit);
    if (needs_8_bytes)
        edited = without_gate(edited, stand_in);
    if (edited != atomic) {
        struct buffer text = {0};
        buffer_add_text(&text, edited);
        command_remap_header(cmd, rocprim.atomic_path, &text);
    }
}

RULE(rocprim_atomics) = {
    .id = "rocprim-atomics",
    .tools = TOOL_HIP_COMPILERS,
    .could_need = may_meet_gate,
    .is_certain = surely_needs_family,
    .apply = teach_archs,
    .symptoms = SYMPTOMS("support for " GATE),
    .triggers = SYMPTOMS(GATE, "error: \"unknown build target"),
    .reason = "The compiler takes an arch that the installed rocPRIM does not know.",
    .cure = "Tells rocPRIM the arch's ISA family, or else turns to its 8-byte atomics in every pass.",
    .risk = "The 8-byte path is slower, and files that share a scan's scratch memory must be built for the "
            "same archs. Both paths are checked by disassembly and on the CPU, not on a GPU.",
};
