/* Finds many fixed texts in one pass, at a cost that does not grow with their number (Aho-Corasick). */
#ifndef HIPSHIM_DIAGNOSE_KEYWORDS_H
#define HIPSHIM_DIAGNOSE_KEYWORDS_H

#include "base/text.h"

struct keywords;

/* None of WORDS may be empty. */
struct keywords *keywords_of(const struct strings *words);

/* The indexes of the words that TEXT may contain, each once; a few may differ from it, as in letter case.
 * They last until the next search. */
size_t keywords_search(struct keywords *keywords, const char *text, const size_t **found);

#endif
