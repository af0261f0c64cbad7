/* A list never clashes once it is settled. */
#include "fuzz.h"

#include "command/target_id.h"
#include "inspect/archs.h"

void fuzz(const char *data, size_t size)
{
    struct strings given = arch_list_items(size < 100 ? data : ""), settled = {0};
    struct target_id id, again;
    for_each_string (text, given) {
        if (!target_id_parse(text, &id)) {
            assert(given.count > 1 || target_id_parse(target_id_nearest(text), &id));
            continue;
        }
        assert(target_id_parse(target_id_without_clash(&given, text), &again));
        assert(target_id_runs_on(&again, &id));
        strings_add(&settled, target_id_text(&again));
    }
    for_each_string (one, settled)
        for_each_string (other, settled)
            assert(!target_ids_clash(one, other));
}
