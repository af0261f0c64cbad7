/* The shorthand by which one line of faults/ gives many error texts. */
#ifndef HIPSHIM_DIAGNOSE_SPELLINGS_H
#define HIPSHIM_DIAGNOSE_SPELLINGS_H

#include "base/ini_file.h"

/* Like symptom_spell(), and `{@NAME}` gives a text with each word of the section [list NAME] among ALL. */
void spell_text(const struct ini_entry *all, const char *text, const char *place, struct strings *texts);

/* The same for the value of ENTRY. */
void spell_texts(const struct ini_entry *all, const struct ini_entry *entry, struct strings *texts);

/* ENTRY's key names a section [wording KEY] among ALL, which has the ways in which tools word one kind of
 * error. Adds each of those to TEXTS, with each of ENTRY's words for its `%`. False if there is no such
 * section. */
bool spell_wordings(const struct ini_entry *all, const struct ini_entry *entry, struct strings *texts);

#endif
