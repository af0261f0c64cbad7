#include "fuzz.h"

#include "rules/built_in.h"
#include "tool/diagnose/diagnosis.h"

const bool wants_exact_bytes = true;

void fuzz(const char *data, size_t size)
{
    /* Indexing every known text for each input would leave no time for the inputs. */
    struct registry all = built_in_rules, registry = {0};
    for (size_t i = size % 16; i < all.count; i += 16)
        registry_add(&registry, all.rules[i], PHASE_SITE);
    static const struct knowledge_file files[] = {
        {"fuzz.ini",
         "[lines error]\ntext = error:\n[lines harmless]\ntext = --\n"
         "[fault near]\nreason = r\nchange = c\ntext = {undefined,error}$\nnear = ld\n"
         "[fault last]\nreason = r\nchange = c\ntext = *o*r\nprecedence = alone\nexplains = near\n"},
        {NULL, NULL}};
    struct diagnosis *diagnosis = diagnosis_start_with(knowledge_parse(files, &registry));
    diagnosis_read(diagnosis, "fuzzed", data, size / 3);
    diagnosis_read(diagnosis, "fuzzed", data + size / 3, size - size / 3);
    diagnosis_end_source(diagnosis);
    for (const struct finding *finding = diagnosis_findings(diagnosis); finding; finding = finding->next)
        assert(!finding->cause->rule != !finding->cause->change && *finding->first->text);
}
