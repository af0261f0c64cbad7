#include "tool/verify/product.h"

enum {
    FAULTS_PER_TARGET = 20,
    FAULT_LIMIT = 10000,
};

static const char *copy_of(const char *text)
{
    return text ? text_copy(text, strlen(text)) : NULL;
}

void product_add_bundle(struct product *product, struct strings targets, const char *member)
{
    const char *key = strings_join(&targets, " ");
    struct bundle_group *group;
    HASH_FIND_STR(product->groups, key, group);
    if (!group) {
        group = alloc(sizeof *group);
        *group = (struct bundle_group){.targets = targets, .first_member = copy_of(member)};
        HASH_ADD_KEYPTR(hh, product->groups, key, strlen(key), group);
        product->revision++;
    }
    group->count++;
    product->bundle_count++;
}

void product_add_fault(struct product *product, struct fault fault)
{
    size_t in_all = 0, for_target = 0;
    for (const struct fault *other = product->faults; other; other = other->next, in_all++) {
        if (other->target != fault.target && !equal(other->target, fault.target))
            continue;
        if (equal(other->text, fault.text))
            return;
        for_target++;
    }
    if (in_all == FAULT_LIMIT) {
        product_set_unreadable(product, NULL, "it has too many faults to judge");
    } else if (for_target == FAULTS_PER_TARGET) {
        product->faults_left_out++;
    } else {
        struct fault *kept = alloc(sizeof *kept);
        *kept = (struct fault){.kind = fault.kind,
                               .target = copy_of(fault.target),
                               .text = copy_of(fault.text),
                               .symbol = copy_of(fault.symbol),
                               .member = copy_of(fault.member)};
        DL_APPEND(product->faults, kept);
        product->revision++;
    }
}

void product_set_unreadable(struct product *product, const char *member, const char *reason)
{
    if (!reason || product->unreadable)
        return;
    product->unreadable = member ? format("%s: %s", member, reason) : reason;
    product->revision++;
}

struct checkpoint product_checkpoint(const struct product *product)
{
    return (struct checkpoint){alloc_mark(), product->revision};
}

void product_release_if_unchanged(const struct product *product, struct checkpoint checkpoint)
{
    if (product->revision == checkpoint.revision)
        alloc_release(checkpoint.mark);
}

static int by_target(const struct target_count *a, const struct target_count *b)
{
    return strverscmp(a->target, b->target);
}

struct target_count *product_targets(const struct product *product)
{
    struct target_count *counts = NULL, *count;
    for (const struct bundle_group *group = product->groups; group; group = group->hh.next)
        for_each_string (target, group->targets) {
            HASH_FIND_STR(counts, target, count);
            if (!count) {
                count = alloc(sizeof *count);
                count->target = target;
                HASH_ADD_KEYPTR(hh, counts, target, strlen(target), count);
            }
            count->bundles += group->count;
        }
    HASH_SORT(counts, by_target);
    return counts;
}
