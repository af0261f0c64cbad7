#include "preload/preload.h"

size_t length_of(const char *text)
{
    size_t length = 0;
    while (text[length])
        length++;
    return length;
}

size_t count_of(char *const *words)
{
    size_t count = 0;
    while (words && words[count])
        count++;
    return count;
}

const char *skip_prefix(const char *text, const char *prefix)
{
    while (*prefix)
        if (*text++ != *prefix++)
            return NULL;
    return text;
}

bool is_same(const char *a, const char *b)
{
    const char *rest = skip_prefix(a, b);
    return rest && !*rest;
}

bool contains(const char *text, const char *part)
{
    for (; *text; text++)
        if (skip_prefix(text, part))
            return true;
    return false;
}

const char *file_name_of(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/')
            name = path + 1;
    return name;
}

const char *variable_in(char *const *env, const char *name)
{
    for (; env && *env; env++) {
        const char *rest = skip_prefix(*env, name);
        if (rest && *rest == '=')
            return rest + 1;
    }
    return NULL;
}

bool path_append(char path[static PATH_MAX], const char *text, size_t length)
{
    size_t end = length_of(path);
    if (end + length >= PATH_MAX)
        return false;
    for (size_t i = 0; i < length; i++)
        path[end + i] = text[i];
    path[end + length] = '\0';
    return true;
}
