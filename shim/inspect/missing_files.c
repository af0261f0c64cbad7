#include "inspect/missing_files.h"

#include "config/symptom.h"
#include "config/wordings.h"

static void add_name(struct strings *names, const char *name)
{
    if (name && *name && !strings_has(names, name))
        strings_add(names, name);
}

struct strings missing_headers(const char *failure)
{
    struct strings names = {0};
    for_each_string (line, text_split(failure, "\n"))
        if (strstr(line, "' file not found"))
            add_name(&names, text_between(line, "error: '", "'"));
        else if (strstr(line, ": No such file or directory"))
            add_name(&names, text_between(line, "fatal error: ", ":"));
    return names;
}

struct strings missing_libraries(const char *failure)
{
    struct strings names = {0}, starts = symptoms_spelled(SYMPTOMS(MISSING_LIBRARY("")));
    for_each_string (line, text_split(failure, "\n"))
        for_each_string (start, starts) {
            const char *name = text_between(format("%s ", line), start, " ");
            add_name(&names, name && ends_with(name, ":") ? text_copy(name, strlen(name) - 1) : name);
        }
    return names;
}
