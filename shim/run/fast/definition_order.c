#include "run/fast/definition_order.h"

#define INITIALIZERS "__cxx_global_var_init* llvm.global_ctors llvm.global_dtors"

/* Literals are numbered as they are used, and the others are only declared. */
#define IGNORED_LINKAGES "private external extern_weak"

/* clang adds these itself, at the end of a module. */
#define BOOKKEEPING "llvm.* __hip_cuid_* _GLOBAL__sub_I_*"

/* HIP's header defines them in alphabetical order, which is the order in which a precompiled header stores
 * what is extern "C". So they can only change places with something else. */
#define ASSERT_HANDLERS "__assert_fail __assertfail"

/* The function that constructs this is a few instructions long, and the optimizer inlines it. */
#define IOSTREAM_VARIABLE "@_ZStL8__ioinit"

/* AT is just past the "@". */
static const char *symbol_at(const char *at)
{
    return text_copy(at, *at == '"' ? 1 + strcspn(at + 1, "\"") : strcspn(at, " ,()[]{}"));
}

static void add_symbols(struct strings *names, const char *line)
{
    for (const char *at = line; (at = strchr(at, '@')); at++)
        if (!after_prefix(at, "@.str"))
            strings_add(names, symbol_at(at + 1));
}

/* The function or variable that LINE defines, or NULL. */
static const char *defined_symbol(const char *line)
{
    const char *assignment = *line == '@' ? strstr(line, " = ") : NULL;
    const char *linkage = assignment ? assignment + strlen(" = ") : after_prefix(line, "define ");
    const char *at = linkage ? strchr(line, '@') : NULL;
    if (!at || matches_any(text_copy(linkage, strcspn(linkage, " ")), IGNORED_LINKAGES))
        return NULL;
    return symbol_at(at + 1);
}

struct definition_order definition_order_read(const char *ir)
{
    struct definition_order order = {0};
    size_t movable = 0;
    bool in_initializer = false, has_assert_handlers = false, is_first_statement = false;
    for_each_string (line, text_split(ir, "\n")) {
        const char *name = defined_symbol(line);
        if (name || *line == '}' || *line == '@')
            in_initializer = name && matches_any(name, INITIALIZERS);
        if (in_initializer)
            add_symbols(&order.initializers, line);
        if (is_first_statement && strstr(line, IOSTREAM_VARIABLE)) {
            order.iostream_place = order.definitions.count - 1;
            strings_remove(&order.definitions, order.iostream_place);
        }
        is_first_statement = in_initializer && (after_prefix(line, "define ") || equal(line, "entry:"));
        if (name && matches_any(name, VIRTUAL_CALL_TRAPS)) {
            order.has_traps = true;
        } else if (name) {
            strings_add(&order.definitions, name);
            has_assert_handlers |= matches_any(name, ASSERT_HANDLERS);
            movable += !matches_any(name, BOOKKEEPING " " ASSERT_HANDLERS);
        }
    }
    order.can_differ = movable + has_assert_handlers > 1;
    return order;
}
