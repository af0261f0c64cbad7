#include "command/target_id.h"

static const struct processor processors[] = {
#include "archs.inc"
};

const struct processor *processor_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (equal(processors[i].name, name))
            return &processors[i];
    return NULL;
}

const struct processor *processor_with_mach(unsigned mach)
{
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        if (processors[i].mach == mach)
            return &processors[i];
    return NULL;
}

struct strings processor_names(void)
{
    struct strings names = {0};
    for (size_t i = 0; i < COUNT_OF(processors); i++)
        strings_add(&names, processors[i].name);
    return names;
}

const char *processor_name_of_version(unsigned major, unsigned minor, unsigned stepping)
{
    return format("gfx%u%x%x", major, minor, stepping);
}

const char *processor_macro(const char *name)
{
    char *macro = format("__%s__", name);
    for (char *dash; (dash = strchr(macro, '-'));)
        *dash = '_';
    return macro;
}

static bool is_processor_name(const char *name)
{
    const char *number = after_prefix(name, "gfx");
    if (!number)
        return equal(name, "amdgcnspirv");
    if (processor_named(name))
        return true;
    if (ends_with(number, "-generic"))
        return matches_any(number,
                           "[1-9]-generic [1-9][0-9]-generic [1-9]-[0-9]-generic [1-9][0-9]-[0-9]-generic");
    size_t length = strlen(number);
    bool has_major = (length == 3 && *number >= '6') || (length == 4 && *number == '1');
    return has_major && strspn(number, "0123456789") >= length - 1 &&
           strchr("0123456789abcdef", number[length - 1]);
}

static bool parse_feature(const char *text, const char *name, enum feature *feature)
{
    const char *sign = after_prefix(text, name);
    if (*feature != FEATURE_ANY || !(equal(sign, "+") || equal(sign, "-")))
        return false;
    *feature = *sign == '+' ? FEATURE_ON : FEATURE_OFF;
    return true;
}

bool target_id_parse(const char *text, struct target_id *id)
{
    char *rest = text_lower(text);
    *id = (struct target_id){.processor = strsep(&rest, ":")};
    for (const char *feature; (feature = strsep(&rest, ":"));)
        if (!parse_feature(feature, "sramecc", &id->sramecc) && !parse_feature(feature, "xnack", &id->xnack))
            return false;
    return is_processor_name(id->processor);
}

bool target_id_is_conceivable(const char *text)
{
    const char *lower = text_lower(text), *number = after_prefix(lower, "gfx");
    if (!number || !matches_any(number, "[1-9][0-9][0-9a-f]* [1-9]*-generic*"))
        return false;
    const char *rest = number + strspn(number, "0123456789abcdef");
    return (!*rest || matches_any(rest, "-*[a-z0-9] -*:*[+-] :*[+-]")) &&
           !rest[strspn(rest, "abcdefghijklmnopqrstuvwxyz0123456789:+-")];
}

/* NAME is PROCESSORS-MARKET, where the first may end in an x for any digit and the second may be "all";
 * or it is MARKET-all. */
static bool is_in_family(const struct processor *processor, const char *name)
{
    if (!processor->market)
        return false;
    const char *stem = text_copy(processor->name, strlen(processor->name) - 1);
    return equal(name, format("%s-all", processor->market)) ||
           matches_any(name, format("%sx %sx-all %sx-%s %s-all %s-%s", stem, stem, stem, processor->market,
                                    processor->name, processor->name, processor->market));
}

struct strings target_families_expand(struct strings items)
{
    struct strings expanded = {0};
    for_each_string (item, items) {
        const char *name = text_lower(item);
        size_t count_before = expanded.count;
        bool could_be_family = ends_with(name, "x") || ends_with(name, "-all") || ends_with(name, "gpu");
        for (size_t i = 0; could_be_family && i < COUNT_OF(processors); i++)
            if (is_in_family(&processors[i], name))
                strings_add(&expanded, processors[i].name);
        if (expanded.count == count_before)
            strings_add(&expanded, item);
    }
    return expanded;
}

static const char *feature_text(const char *name, enum feature feature)
{
    return feature == FEATURE_ANY ? "" : format(":%s%c", name, (char)feature);
}

const char *target_id_text(const struct target_id *id)
{
    if (id->sramecc == FEATURE_ANY && id->xnack == FEATURE_ANY)
        return id->processor;
    return format("%s%s%s", id->processor, feature_text("sramecc", id->sramecc),
                  feature_text("xnack", id->xnack));
}

const char *target_id_nearest(const char *text)
{
    static const enum feature settings[] = {FEATURE_ANY, FEATURE_ON, FEATURE_OFF};
    struct strings valid = {0};
    for (const struct processor *known = processors; known < processors + COUNT_OF(processors); known++)
        for (size_t sramecc = 0; sramecc < (known->has_sramecc ? 3U : 1U); sramecc++)
            for (size_t xnack = 0; xnack < (known->has_xnack ? 3U : 1U); xnack++)
                strings_add(&valid, target_id_text(&(struct target_id){known->name, settings[sramecc],
                                                                       settings[xnack]}));
    return nearest_word(text_copy(text, strnlen(text, 64)), &valid);
}

bool target_id_runs_on(const struct target_id *code, const struct target_id *wanted)
{
    const struct processor *gpu = processor_named(wanted->processor);
    return (equal(code->processor, wanted->processor) || (gpu && equal(code->processor, gpu->generic))) &&
           (code->sramecc == FEATURE_ANY || code->sramecc == wanted->sramecc) &&
           (code->xnack == FEATURE_ANY || code->xnack == wanted->xnack);
}

static bool parse_same_processor(const char *a, struct target_id *first, const char *b,
                                 struct target_id *second)
{
    return target_id_parse(a, first) && target_id_parse(b, second) &&
           equal(first->processor, second->processor);
}

bool target_ids_clash(const char *a, const char *b)
{
    struct target_id first, second;
    return (strchr(a, ':') || strchr(b, ':')) && parse_same_processor(a, &first, b, &second) &&
           (!first.sramecc != !second.sramecc || !first.xnack != !second.xnack);
}

bool target_id_is_taken(const struct strings *ids, const char *id)
{
    for_each_string (other, *ids)
        if (equal(other, id) || target_ids_clash(other, id))
            return true;
    return false;
}

const char *target_id_without_clash(const struct strings *ids, const char *id)
{
    for_each_string (other, *ids) {
        struct target_id own, theirs;
        if (!strchr(id, ':') || !parse_same_processor(id, &own, other, &theirs))
            continue;
        own.sramecc = theirs.sramecc ? own.sramecc : FEATURE_ANY;
        own.xnack = theirs.xnack ? own.xnack : FEATURE_ANY;
        id = target_id_text(&own);
    }
    return id;
}

bool target_is_placeholder(const char *text)
{
    return !*text || strcasecmp(text, "native") == 0 || strcasecmp(text, "gfx000") == 0;
}
