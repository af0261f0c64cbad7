#include "run/fast/device_variables.h"

#include "base/text.h"
#include "inspect/sources/tokens.h"

#include <ctype.h>

#define ATTRIBUTE "__attribute__"
#define CLANGS_OWN_TRAIT "constant)) bool value = " /* in its header for HIP's maths */
#define BLANKS " \t\n"

struct declaration {
    bool is_function, is_const, is_extern, is_pointer;
    int angle_depth;
};

static const char *after_brackets(const char *at)
{
    at += strspn(at, BLANKS);
    for (int depth = 0; *at && (depth || *at == '(');) {
        depth += (*at == '(') - (*at == ')');
        if (at++, !depth)
            break;
    }
    return at;
}

static bool is_word(const char *at, const char *word)
{
    return after_prefix(at, word) && identifier_length(at) == strlen(word);
}

static const char *read_word(struct declaration *declaration, const char *at)
{
    const char *end = at + identifier_length(at);
    declaration->is_const |= !declaration->angle_depth && (is_word(at, "const") || is_word(at, "constexpr"));
    declaration->is_extern |= is_word(at, "extern");
    declaration->is_function |= is_word(at, "operator");
    bool takes_brackets = is_word(at, ATTRIBUTE) || is_word(at, "decltype") || is_word(at, "alignas") ||
                          is_word(at, "__decltype") || is_word(at, "__typeof__");
    return takes_brackets ? after_brackets(end) : end;
}

/* A bracket starts a function's parameters, unless it is as in `int (*f)()` or `int n(1)`. */
static bool starts_parameters(const char *at)
{
    at += 1 + strspn(at + 1, BLANKS);
    return !isdigit((unsigned char)*at) && !strchr("*-'\"", *at);
}

/* Reads from the start of a declaration to the end of its declarator, which comes after the attribute. */
static struct declaration read_declaration(const char *at, const char *attribute)
{
    struct declaration declaration = {0};
    while (*at && !declaration.is_function && !strchr(";{", *at)) {
        if (identifier_length(at)) {
            at = read_word(&declaration, at);
        } else if (after_prefix(at, "[[") && strstr(at, "]]")) {
            at = strstr(at, "]]") + 2;
        } else if (strchr("<>=!", *at) && at[1] == '=') {
            at += 2;
        } else if (*at == '(') {
            declaration.is_function = !declaration.angle_depth && starts_parameters(at);
            declaration.is_pointer |= !declaration.angle_depth;
            at = after_brackets(at);
        } else if (at > attribute && !declaration.angle_depth && strchr("=[", *at)) {
            break;
        } else {
            /* A comparison in a template's head can leave the count off. The attribute is outside it. */
            declaration.angle_depth += (*at == '<') - (*at == '>' && declaration.angle_depth);
            declaration.is_pointer |= *at == '*' && !declaration.angle_depth;
            at++;
        }
        if (at == attribute)
            declaration.angle_depth = 0;
    }
    return declaration;
}

static const char *declaration_start(const char *code, const char *at)
{
    while (at > code && !strchr(";{}", at[-1]))
        at--;
    return at;
}

bool declares_device_variable(const char *code, bool is_relocatable)
{
    for (const char *at = code; (at = strstr(at, ATTRIBUTE "((")); at++) {
        const char *name = at + strlen(ATTRIBUTE "((");
        bool is_plain = is_word(name, "device");
        if (!is_plain && !is_word(name, "constant") && !is_word(name, "managed"))
            continue;
        if (after_prefix(name, CLANGS_OWN_TRAIT))
            continue;
        struct declaration declaration = read_declaration(declaration_start(code, at), at);
        bool is_implicit_constant = is_plain && declaration.is_const && !declaration.is_pointer;
        if (!declaration.is_function && !is_implicit_constant && (is_relocatable || !declaration.is_extern))
            return true;
    }
    return false;
}
