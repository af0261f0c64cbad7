#include "wrapper/fast/silenced_warnings.h"

#include "base/digest.h"
#include "base/files.h"

#define BACK_END_WARNINGS                                                                                    \
    "pass-failed frame-larger-than attribute-warning inline-asm backend-plugin source-mgr misexpect "        \
    "everything"

enum {
    LARGEST_SOURCE = 1 << 30
};

enum mention {
    MENTION_NONE,
    MENTION_IN_PLACE,
    MENTION_IN_MACRO,
};

static bool is_in_macro(const char *text, const char *at)
{
    const char *start = at;
    while (start > text && start[-1] != '\n')
        start--;
    bool is_continued = start - text > 2 && (start[-2] == '\\' || (start[-2] == '\r' && start[-3] == '\\'));
    return is_continued || memmem(start, (size_t)(at - start), "define", strlen("define"));
}

static enum mention mention_in(const char *text, const struct strings *warnings)
{
    enum mention found = MENTION_NONE;
    for (const char *at = text; (at = strstr(at, "-W")); at++)
        for_each_string (name, *warnings) {
            if (after_prefix(at + strlen("-W"), name) && is_in_macro(text, at))
                return MENTION_IN_MACRO;
            if (after_prefix(at + strlen("-W"), name))
                found = MENTION_IN_PLACE;
        }
    return found;
}

bool key_add_silenced_warnings(struct buffer *key, const struct strings *files, const struct strings *argv)
{
    struct strings warnings = text_split(BACK_END_WARNINGS, " ");
    for (size_t i = 1; i < argv->count; i++)
        if (equal(argv->items[i - 1], "-D") && mention_in(argv->items[i], &warnings))
            return false;
    struct buffer text = {0};
    for_each_string (file, *files) {
        text.size = 0;
        if (!read_file(file, LARGEST_SOURCE, &text))
            return false;
        enum mention mention = mention_in(text.data, &warnings);
        if (mention == MENTION_IN_MACRO)
            return false;
        if (mention || strstr(text.data, "diagnostic") || strstr(text.data, "system_header"))
            buffer_printf(key, "\npragmas %s", digest(text.data, text.size));
    }
    return true;
}
