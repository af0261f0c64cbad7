/* The preprocessor directives in a source text, whatever conditions and comments they stand in. */
#ifndef HIPSHIM_DIRECTIVES_H
#define HIPSHIM_DIRECTIVES_H

#include <stdbool.h>
#include <stddef.h>

struct directive {
    const char *start, *end; /* its lines in the text, continued ones too; END is after the newline */
    const char *name;        /* where the word after # starts */
};

/* Steps to the next directive of TEXT. Start with a zeroed DIRECTIVE. */
bool directive_next(const char *text, struct directive *directive);

/* What follows the directive's name, if that is NAME, up to END; else NULL. */
const char *directive_operand(const struct directive *directive, const char *name);

#endif
