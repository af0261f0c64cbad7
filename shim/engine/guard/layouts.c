/* Some cures leave the text of a header as it is, and still change the size of a class in it. */
#include "inspect/sources/layouts.h"
#include "command/edit.h"
#include "engine/guard/inquiry.h"
#include "inspect/sources/unported.h"

/* Whichever rule adds them, a standard or a switch of HIP's headers can give a text another meaning. */
#define LANGUAGE_SWITCHES "-std=* -U* -Wp,-U*"

static const char *class_that_changes(const struct inquiry *inquiry, const struct command *other,
                                      bool only_in_open_headers)
{
    struct buffer text = {0};
    for (const struct inclusion *each = inquiry->cured->inclusions; each; each = each->next)
        if (!each->is_source && !each->repeat && !matches_any(each->file, PORTED_FILES) &&
            !(only_in_open_headers && stops_preprocessor(inquiry, unavoidable_part(inquiry, each, 0))))
            buffer_printf(&text, "#include \"%s\"\n", each->file);
    if (!text.size)
        return NULL;
    const char *headers = generated_source(inquiry->source, text.data);
    return class_of_other_size(
        reading_by_front_end(reading_file(inquiry->source->cured, headers), inquiry->pass, true).out.data,
        reading_by_front_end(reading_file(other, headers), inquiry->pass, true).out.data);
}

static bool defines_arch_macro(struct guard_facts facts, const char *argument)
{
    return facts.arch_macro && after_prefix(argument, format("-D%s=", facts.arch_macro));
}

static bool changes_meaning(struct guard_facts facts, const char *argument)
{
    return matches_any(argument, LANGUAGE_SWITCHES) || defines_arch_macro(facts, argument) ||
           (facts.detectable && matches_any(argument, facts.detectable));
}

struct objection layouts_objection(const struct inquiry *inquiry, const struct strings *rules)
{
    const struct command *cured = inquiry->source->cured;
    const struct change *cause = cured->changes;
    while (cause && !(strings_has(rules, cause->rule) &&
                      cause->new &&changes_meaning(guard_facts_of(cured, cause->rule), cause->new)))
        cause = cause->next;
    if (!cause)
        return (struct objection){0};
    /* Files for other archs, and those of a host compiler, get the rest of the cure without that macro. */
    struct guard_facts facts = guard_facts_of(cured, cause->rule);
    bool follows_archs = defines_arch_macro(facts, cause->new);
    struct command *other = command_copy(follows_archs ? cured : inquiry->uncured);
    if (follows_archs)
        command_add(other, "-U%s", facts.arch_macro);
    /* Finding the headers that other files can get through takes a run for each, so that comes second. */
    const char *name =
        class_that_changes(inquiry, other, false) ? class_that_changes(inquiry, other, true) : NULL;
    if (!name)
        return (struct objection){0};
    return (struct objection){
        cause->rule, format("%s is not applied to this file alone, because %s would have another size in "
                            "other files; give every file %s",
                            cause->rule, name, arguments_of(cured, cause->rule))};
}
