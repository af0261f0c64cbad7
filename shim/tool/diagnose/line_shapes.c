#include "tool/diagnose/line_shapes.h"

#include "command/tool.h"

#include <ctype.h>

#define DIGITS "0123456789"
#define AROUND_A_PATH " \"'[(,"

enum {
    MOST_WORDS_BEFORE_COMMAND = 16,
    LONGEST_TOOL_NAME = 64,
};

static const char *word_start(const char *line, const char *at)
{
    while (at > line && at[-1] != ' ')
        at--;
    return at;
}

/* WORD is "FILE:LINE:COLUMN:", "FILE:LINE," or MSVC's "FILE(LINE):". */
static struct span file_of_location(const char *word)
{
    const char *end = word + strcspn(word, " ");
    for (const char *at = word + 1; at < end; at++)
        if ((*at == ':' || *at == '(') && isdigit((unsigned char)at[1]) && at[1 + strspn(at + 1, DIGITS)] &&
            strchr(":,)", at[1 + strspn(at + 1, DIGITS)]))
            return (struct span){word + strspn(word, "\"'"), at};
    return (struct span){0};
}

/* NAME gets the last part of the path that starts at WORD, without quotes and punctuation. */
static void copy_program_name(const char *word, char name[LONGEST_TOOL_NAME])
{
    word += strspn(word, AROUND_A_PATH);
    size_t length = strcspn(word, " \"',");
    const char *slash = memrchr(word, '/', length), *start = slash ? slash + 1 : word;
    length -= (size_t)(start - word);
    length = length < LONGEST_TOOL_NAME ? length : 0;
    memcpy(name, start, length);
    name[length] = '\0';
    char *suffix = strstr(name, ".unshimmed");
    if (suffix)
        memmove(suffix, suffix + strlen(".unshimmed"), strlen(suffix) - strlen(".unshimmed") + 1);
}

static enum tool tool_with_name(const char *name)
{
    void *mark = alloc_mark();
    enum tool tool = tool_named(name);
    alloc_release(mark);
    return tool;
}

static enum speaker speaker_named(const char *word)
{
    char name[LONGEST_TOOL_NAME];
    copy_program_name(word, name);
    name[strcspn(name, ":")] = '\0';
    enum tool tool = tool_with_name(name);
    if (tool == TOOL_LLD)
        return SPEAKER_LLD;
    if (equal(name, "ld") || equal(name, "collect2") || after_prefix(name, "ld.") || ends_with(name, "-ld"))
        return SPEAKER_HOST_LINKER;
    return tool & TOOL_COMPILERS || after_prefix(name, "cc1") ? SPEAKER_COMPILER : SPEAKER_OTHER;
}

/* GNU ld gives most of its errors no label. */
static bool is_error_of_gnu_ld(const char *line)
{
    return strstr(line, "undefined reference to ") || strstr(line, "multiple definition of ") ||
           strstr(line, "ld: cannot find ");
}

struct message_head message_head_of(const char *line)
{
    static const struct {
        const char *text;
        enum severity severity;
    } labels[] = {{": fatal error", SEVERITY_ERROR},
                  {": error", SEVERITY_ERROR},
                  {": warning", SEVERITY_WARNING},
                  {": note", SEVERITY_NOTE},
                  {": remark", SEVERITY_WARNING}};
    if (strstr(line, "CMake Error"))
        return (struct message_head){.severity = SEVERITY_ERROR, .speaker = SPEAKER_CMAKE};
    if (strstr(line, "CMake Warning") || strstr(line, "CMake Deprecation Warning"))
        return (struct message_head){.severity = SEVERITY_WARNING, .speaker = SPEAKER_CMAKE};
    for (const char *at = line; (at = strstr(at, ": ")); at++)
        for (size_t i = 0; i < COUNT_OF(labels); i++) {
            const char *rest = after_prefix(at, labels[i].text), *word = rest ? word_start(line, at) : NULL;
            /* MSVC puts a number there. */
            if (!rest || (*rest != ':' && !after_prefix(rest, " C")))
                continue;
            struct span file = file_of_location(word);
            return (struct message_head){labels[i].severity,
                                         file.start ? SPEAKER_COMPILER : speaker_named(word), file};
        }
    if (is_error_of_gnu_ld(line))
        return (struct message_head){.severity = SEVERITY_ERROR, .speaker = SPEAKER_HOST_LINKER};
    return (struct message_head){0};
}

struct span includer_in(const char *line, bool continues)
{
    const char *start = continues ? "from " : "In file included from ", *at = strstr(line, start);
    return at ? file_of_location(at + strlen(start)) : (struct span){0};
}

static bool has_option(const char *arguments)
{
    for (const char *at = arguments; (at = strchr(at, '-')); at++)
        if (strchr(" '\"", at[-1]) && isalpha((unsigned char)at[1 + (at[1] == '-')]))
            return !after_prefix(at, "-cc1") && !after_prefix(at, "--version");
    return false;
}

const char *compiler_command_in(const char *line)
{
    const char *word = line + strspn(line, " ");
    for (int count = 0; *word && count < MOST_WORDS_BEFORE_COMMAND; count++) {
        const char *end = word + strcspn(word, " "), *after_label = after_prefix(word, "execute:");
        char name[LONGEST_TOOL_NAME];
        word = after_label ? after_label : word;
        if (*end && *word != '-' && !memchr(word, '=', (size_t)(end - word))) {
            copy_program_name(word, name);
            if (tool_with_name(name) & TOOL_COMPILERS)
                return has_option(end) ? word + strspn(word, "[(") : NULL;
        }
        word = end + strspn(end, " ");
    }
    return NULL;
}

struct span folder_before(const char *line, const char *command)
{
    const char *cd = memmem(line, (size_t)(command - line), "cd /", strlen("cd /"));
    const char *end = cd ? memmem(cd, (size_t)(command - cd), " &&", strlen(" &&")) : NULL;
    return end ? (struct span){cd + strlen("cd "), end} : (struct span){0};
}

struct span folder_entered_in(const char *line)
{
    const char *at = strstr(line, ": Entering directory '"), *start = at ? strchr(at, '\'') + 1 : NULL;
    return start ? (struct span){start, strchrnul(start, '\'')} : (struct span){0};
}

bool separates_steps(const char *line)
{
    for (const char *at = line; (at = strchr(at, '[')); at++) {
        size_t length = strspn(at + 1, DIGITS " /%");
        if (at[1 + length] == ']' && strcspn(at + 1, "/%") < length)
            return true;
    }
    return strstr(line, "FAILED: ") || strstr(line, ": *** ") || after_prefix(line, "-- ") ||
           strstr(line, "Traceback (most recent call last)") ||
           strstr(line, "Call Stack (most recent call first)");
}

bool is_source_excerpt(const char *line)
{
    return after_prefix(line + strspn(line, DIGITS), " |") || *line == '|';
}

bool is_source_name(const char *path)
{
    static const char *const suffixes[] = {".c", ".cc", ".cpp", ".cxx", ".C", ".cu", ".hip", ".cl"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++)
        if (ends_with(path, suffixes[i]))
            return true;
    return false;
}
