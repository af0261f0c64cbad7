/* The text of the files in faults/, as embed.awk prints it. */
#include "tool/diagnose/knowledge.h"

const struct knowledge_file built_in_knowledge[] = {
#include "faults.inc"
    {NULL, NULL},
};
