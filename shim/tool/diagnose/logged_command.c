#include "tool/diagnose/logged_command.h"

#include "base/files.h"
#include "command/response_file.h"

#define SHELL_OPERATORS "&& || | ; >* [12]>* &>*"
#define END_OF_PYTHON_WORD "', '"

/* Python shows a command as ['hipcc', '-c', 'k.hip']. */
static struct strings words_of_list(const char *text)
{
    struct strings words = {0};
    for (text += strspn(text, "'[");;) {
        const char *end = text + strcspn(text, "'");
        strings_add(&words, text_copy(text, (size_t)(end - text)));
        text = after_prefix(end, END_OF_PYTHON_WORD);
        if (!text)
            return words;
    }
}

struct strings logged_command_words(const struct step *step)
{
    const char *text = step->command.data, *list_end = strstr(text, END_OF_PYTHON_WORD);
    if (list_end && list_end < text + strcspn(text, " "))
        return words_of_list(text);
    struct strings words = {0};
    struct tokenizer tokenizer = tokenizer_of(text, step->command.size);
    tokenizer.quoting = QUOTING_OF_SHELL;
    for (const char *word; (word = tokenizer_next(&tokenizer)) && !matches_any(word, SHELL_OPERATORS);)
        strings_add(&words, word);
    return words;
}

const char *logged_compiler_name(const char *word)
{
    const char *name = base_name(word), *suffix = strstr(name, ".unshimmed");
    return suffix ? text_copy(name, (size_t)(suffix - name)) : name;
}

const struct command *logged_command_outline(const struct step *step)
{
    struct strings words = logged_command_words(step);
    if (!words.count)
        return NULL;
    const char *name = logged_compiler_name(words.items[0]);
    if (!(tool_named(name) & TOOL_COMPILERS))
        return NULL;
    for (size_t i = words.count; i-- > 1;)
        if (*words.items[i] == '@')
            strings_remove(&words, i);
    return command_read(tool_named(name), name, words.items[0], words.items + 1, &(struct strings){0}, NULL);
}
