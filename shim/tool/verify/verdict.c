#include "tool/verify/verdict.h"

#include "command/target_id.h"

/* The GPUs that one id describes: a feature that it leaves open may be on or off. */
struct gpus {
    struct target_id ids[4];
    size_t count;
};

struct family {
    struct strings targets;
    UT_hash_handle hh;
};

static bool may_be(enum feature setting, enum feature named, bool is_supported)
{
    return named == FEATURE_ANY && is_supported ? setting != FEATURE_ANY : setting == named;
}

static struct gpus gpus_of(const char *arch)
{
    static const enum feature settings[] = {FEATURE_ANY, FEATURE_ON, FEATURE_OFF};
    struct gpus gpus = {0};
    struct target_id id;
    target_id_parse(arch, &id);
    const struct processor *known = processor_named(id.processor);
    for (size_t sramecc = 0; sramecc < COUNT_OF(settings); sramecc++)
        for (size_t xnack = 0; xnack < COUNT_OF(settings); xnack++)
            if (may_be(settings[sramecc], id.sramecc, !known || known->has_sramecc) &&
                may_be(settings[xnack], id.xnack, !known || known->has_xnack))
                gpus.ids[gpus.count++] = (struct target_id){id.processor, settings[sramecc], settings[xnack]};
    return gpus;
}

static bool runs_on(const char *target, const struct target_id *gpu)
{
    struct target_id code;
    return target_id_parse(target, &code) && target_id_runs_on(&code, gpu);
}

static bool covers(const struct strings *targets, const struct gpus *gpus)
{
    for (size_t i = 0; i < gpus->count; i++) {
        bool served = false;
        for_each_string (target, *targets)
            served = served || runs_on(target, &gpus->ids[i]);
        if (!served)
            return false;
    }
    return true;
}

static const char *near_miss_among(const struct strings *targets, const char *processor)
{
    for_each_string (target, *targets) {
        struct target_id code;
        if (target_id_parse(target, &code) &&
            target_id_runs_on(&code, &(struct target_id){processor, code.sramecc, code.xnack}))
            return target;
    }
    return strings_has(targets, "amdgcnspirv") ? "amdgcnspirv" : NULL;
}

/* The runtime looks for code in each bundle by itself, so a bundle without the arch fails at its first
 * kernel. */
static struct lack *lack_of(const struct product *product, const char *arch)
{
    struct gpus gpus = gpus_of(arch);
    struct lack *lack = alloc(sizeof *lack);
    lack->arch = arch;
    for (const struct bundle_group *group = product->groups; group; group = group->hh.next) {
        if (covers(&group->targets, &gpus))
            continue;
        if (!lack->bundles) {
            lack->first_member = group->first_member;
            lack->near_miss = near_miss_among(&group->targets, gpus.ids[0].processor);
        }
        lack->bundles += group->count;
    }
    return lack->bundles || !product->bundle_count ? lack : NULL;
}

/* False for a host-only library that is in the report only because it names an overlay. */
static bool must_serve_archs(const struct product *product)
{
    bool names_overlay = product->faults && product->faults->kind == FAULT_OVERLAY_PATH;
    return !product->serves_a_library && (product->bundle_count || !names_overlay);
}

bool fault_counts(const struct fault *fault, const struct strings *archs)
{
    bool counts = !fault->target || !archs->count;
    for_each_string (arch, *archs) {
        struct gpus gpus = gpus_of(arch);
        for (size_t i = 0; i < gpus.count && !counts; i++)
            counts = runs_on(fault->target, &gpus.ids[i]);
    }
    return counts;
}

static struct family *family_named(struct family **families, const char *name)
{
    struct family *family;
    HASH_FIND_STR(*families, name, family);
    if (!family) {
        family = alloc(sizeof *family);
        HASH_ADD_KEYPTR(hh, *families, name, strlen(name), family);
    }
    return family;
}

static struct family *families_of(const struct product *products)
{
    struct family *families = NULL;
    for (const struct product *product = products; product; product = product->next) {
        if (!product->family)
            continue;
        struct family *family = family_named(&families, product->family);
        for (const struct target_count *count = product_targets(product); count; count = count->hh.next)
            if (count->bundles == product->bundle_count)
                strings_add(&family->targets, count->target);
    }
    return families;
}

static struct verdict *judge(const struct product *product, const struct strings *archs,
                             const struct family *family)
{
    struct verdict *verdict = alloc(sizeof *verdict);
    verdict->product = product;
    if (product->unreadable) {
        verdict->outcome = OUTCOME_UNREADABLE;
        return verdict;
    }
    for_each_string (arch, *archs) {
        struct gpus gpus = gpus_of(arch);
        struct lack *lack = family && covers(&family->targets, &gpus) ? NULL : lack_of(product, arch);
        if (lack && must_serve_archs(product))
            DL_APPEND(verdict->lacks, lack);
    }
    bool is_lacking = verdict->lacks;
    for (const struct fault *fault = product->faults; fault; fault = fault->next)
        is_lacking = is_lacking || fault_counts(fault, archs);
    verdict->outcome = is_lacking ? OUTCOME_LACKING : OUTCOME_GOOD;
    return verdict;
}

struct verdict *verdicts_for(const struct product *products, const struct strings *archs)
{
    struct family *families = families_of(products);
    struct verdict *verdicts = NULL;
    for (const struct product *product = products; product; product = product->next) {
        struct verdict *verdict =
            judge(product, archs, product->family ? family_named(&families, product->family) : NULL);
        DL_APPEND(verdicts, verdict);
    }
    return verdicts;
}

enum outcome worst_outcome(const struct verdict *verdicts)
{
    enum outcome worst = OUTCOME_GOOD;
    for (const struct verdict *verdict = verdicts; verdict; verdict = verdict->next)
        worst = verdict->outcome > worst ? verdict->outcome : worst;
    return worst;
}

const char *lack_text(const struct lack *lack, const struct product *product)
{
    struct buffer text = {0};
    buffer_printf(&text, "no code for %s", lack->arch);
    if (lack->bundles < product->bundle_count)
        buffer_printf(&text, " in %zu of %zu bundles", lack->bundles, product->bundle_count);
    if (lack->bundles < product->bundle_count && lack->first_member)
        buffer_printf(&text, ", first in %s", lack->first_member);
    if (product->family)
        buffer_printf(&text, ", here or in %s", product->family);
    if (equal(lack->near_miss, "amdgcnspirv"))
        buffer_add_text(&text, "; its SPIR-V counts only for --arch amdgcnspirv");
    else if (lack->near_miss)
        buffer_printf(&text, "; it has %s, so ask for that if your GPU runs in that mode", lack->near_miss);
    return text.data;
}

const char *fault_text(const struct fault *fault)
{
    struct strings parts = {0};
    if (fault->member)
        strings_add(&parts, fault->member);
    if (fault->target)
        strings_add(&parts, fault->target);
    strings_add(&parts, fault->text);
    return strings_join(&parts, ": ");
}
