#include "inspect/cuda/names.h"

#include "base/files.h"
#include "config/symptom.h"
#include "inspect/sources/includes.h"
#include "inspect/sources/tokens.h"

#include <ctype.h>

struct strings cuda_spelled(const char *list)
{
    struct strings names = {0};
    for_each_string (item, text_split(list, " "))
        symptom_spell(item, &names);
    return names;
}

struct strings cuda_api_headers(const struct cuda_api *api, const char *hip_include)
{
    struct strings paths = {0};
    for_each_string (pattern, cuda_spelled(api->headers))
        strings_append(&paths, dir_glob(hip_include, pattern).items);
    return paths;
}

static struct string_set *identifiers_in(struct strings paths)
{
    struct string_set *identifiers = NULL;
    for_each_string (path, paths) {
        const char *text = header_text(path);
        for (struct token token = {0}; text && token_next(text, &token);)
            if (identifier_length(token.start))
                string_set_add(&identifiers, token_text(&token));
    }
    return identifiers;
}

static const char *in_capitals(const char *name)
{
    struct buffer result = {0};
    for (const unsigned char *at = (const unsigned char *)name; *at; at++) {
        if (result.size && isupper(*at) && (islower(at[-1]) || islower(at[1])))
            buffer_add_text(&result, "_");
        buffer_printf(&result, "%c", toupper(*at));
    }
    return buffer_text(&result);
}

static const char *respelled(const struct cuda_api *api, const char *hip)
{
    for (const struct cuda_spelling *spelling = api->spellings; spelling->hip; spelling++) {
        size_t length = strlen(spelling->hip);
        if (strncmp(hip, spelling->hip, length) == 0)
            return format("%s%s", spelling->cuda,
                          spelling->in_capitals ? in_capitals(hip + length) : hip + length);
    }
    return NULL;
}

static void add_name(struct cuda_name **names, const char *cuda, const char *hip)
{
    struct cuda_name *name;
    HASH_FIND_STR(*names, cuda, name);
    if (name)
        return;
    name = alloc(sizeof *name);
    name->cuda = cuda;
    name->hip = hip;
    HASH_ADD_KEYPTR(hh, *names, cuda, strlen(cuda), name);
}

void cuda_names_add(struct cuda_name **names, const struct cuda_api *api, const char *hip_include)
{
    struct string_set *identifiers = identifiers_in(cuda_api_headers(api, hip_include));
    for_each_string (pair, cuda_spelled(api->pairs)) {
        struct strings sides = text_split(pair, "=");
        if (string_set_has(identifiers, sides.items[1]))
            add_name(names, sides.items[0], sides.items[1]);
    }
    struct strings patterns = cuda_spelled(api->unlike);
    const char *unlike = strings_join(&patterns, " ");
    for (const struct string_set *each = identifiers; each; each = each->hh.next) {
        const char *cuda = respelled(api, each->text);
        if (cuda && !matches_any(each->text, unlike))
            add_name(names, cuda, each->text);
    }
}
