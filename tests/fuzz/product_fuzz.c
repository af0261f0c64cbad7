/* What `hipshim verify` reads: code objects, bundles, host files, archives, .kpack files and wheels. */
#include "fuzz.h"

#include "tool/verify/survey.h"
#include "tool/verify/verdict.h"

const bool wants_exact_bytes = true;

void fuzz(const char *data, size_t size)
{
    if (memmem(data, size, "!<thin>", strlen("!<thin>"))) /* it would name the machine's files */
        return;
    struct survey survey = {0};
    struct strings archs = text_split("gfx90a:xnack+ gfx1030", " ");
    survey_bytes(&survey, "fuzzed", (struct bytes){data, size});
    for (const struct verdict *verdict = verdicts_for(survey.products, &archs); verdict;
         verdict = verdict->next)
        for (const struct lack *lack = verdict->lacks; lack; lack = lack->next)
            assert(*lack_text(lack, verdict->product));
}
