#include "run/fast/preprocessed.h"

#include "base/files.h"
#include "base/hashtable.h"
#include "inspect/sources/directives.h"
#include "run/fast/device_variables.h"

/* pip and Python name these with -I, but they are no more the project's than a system header is. */
#define LIBRARY_PATHS "*/site-packages/* */dist-packages/* */include/python3* /opt/rocm*"
#define HARMLESS_PRAGMAS "*system_header* *diagnostic* *visibility* *once* *_macro*"

struct macro_history {
    const char *name;
    const char *values[2]; /* after the first and after the second reading; NULL while undefined */
    UT_hash_handle hh;
};

struct reading {
    struct preprocessed result;
    bool is_relocatable, is_second, in_library;
    const char *file;
    struct buffer code;
    struct macro_history *macros;
};

/* # LINE "FILE" FLAGS, where the flag 3 marks a system header. */
static void read_line_marker(struct reading *reading, const char *line)
{
    const char *start = strchr(line, '"'), *end = strrchr(line, '"');
    if (end == start)
        return;
    reading->file = text_copy(start + 1, (size_t)(end - start - 1));
    reading->in_library = strchr(end, '3') || matches_any(reading->file, LIBRARY_PATHS);
    if (strchr(reading->file, '\\'))
        reading->result.obstacle = "a header's name needs escapes";
}

static void read_macro(struct reading *reading, const char *rest, bool is_definition)
{
    size_t length = identifier_length(rest);
    struct macro_history *macro;
    HASH_FIND(hh, reading->macros, rest, length, macro);
    if (!macro) {
        macro = alloc(sizeof *macro);
        macro->name = rest;
        HASH_ADD_KEYPTR(hh, reading->macros, rest, length, macro);
    }
    macro->values[1] = is_definition ? rest : NULL;
    if (!reading->is_second)
        macro->values[0] = macro->values[1];
}

static void read_include(struct reading *reading, const char *line)
{
    const char *open = strpbrk(line, "<\"");
    if (!open)
        return;
    struct lookup *lookup = alloc(sizeof *lookup);
    lookup->includer = *open == '"' ? reading->file : NULL;
    lookup->name = text_copy(open + 1, strcspn(open + 1, *open == '"' ? "\"" : ">"));
    DL_APPEND(reading->result.lookups, lookup);
    if (after_prefix(line, "#include_next") && !reading->in_library)
        reading->result.obstacle = "a header's #include_next depends on how the header was found";
}

static void read_code(struct reading *reading, const char *line)
{
    if (strstr(line, SECOND_READING)) {
        reading->is_second = true;
        return;
    }
    if (reading->is_second)
        reading->result.obstacle = "a header has no include guard";
    if (strstr(line, VARYING_VALUE))
        reading->result.obstacle = "a header uses the date, the time or the source's name";
    /* A precompiled header forgets that host code launches a kernel that another file defines. */
    if (reading->is_relocatable && !reading->in_library && strstr(line, "<<<"))
        reading->result.obstacle = "a header launches a kernel";
    reading->result.has_project_code |= !reading->in_library;
    buffer_add_text(&reading->code, line);
    buffer_add_text(&reading->code, "\n");
}

static void read_line(struct reading *reading, const char *line)
{
    const char *rest;
    if (!line[strspn(line, " \t")])
        return;
    if (after_prefix(line, "# "))
        read_line_marker(reading, line);
    else if ((rest = after_prefix(line, "#define ")) || (rest = after_prefix(line, "#undef ")))
        read_macro(reading, rest, line[1] == 'd');
    else if (after_prefix(line, "#include") || after_prefix(line, "#__include_macros") ||
             after_prefix(line, "#import"))
        read_include(reading, line);
    else if (!after_prefix(line, "#pragma") || (reading->is_second && !matches_any(line, HARMLESS_PRAGMAS)))
        read_code(reading, line);
}

struct preprocessed preprocessed_read(const char *output, bool is_relocatable)
{
    struct reading reading = {.is_relocatable = is_relocatable, .file = ""};
    for_each_string (line, text_split(output, "\n"))
        read_line(&reading, line);
    for (const struct macro_history *macro = reading.macros; macro; macro = macro->hh.next)
        if (macro->values[0] != macro->values[1] && !equal(macro->values[0], macro->values[1]))
            reading.result.obstacle = "reading the headers again changes a macro";
    if (!reading.is_second)
        reading.result.obstacle = "the preprocessor stopped early";
    if (declares_device_variable(buffer_text(&reading.code), is_relocatable))
        reading.result.obstacle = "a header declares a device variable";
    reading.result.code_size = reading.code.size;
    return reading.result;
}
