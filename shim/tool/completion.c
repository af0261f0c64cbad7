#include "tool/completion.h"

#include "base/environment.h"
#include "command/target_id.h"
#include "config/settings.h"
#include "rules/built_in.h"
#include "tool/cli.h"

#include <stdint.h>
#include <stdio.h>

/* The word being typed. Its first KEPT bytes, such as `--rule=a,`, start every candidate. */
struct typed {
    const char *text;
    size_t kept;
};

static void offer(struct typed typed, const char *word, const char *description)
{
    if (after_prefix(word, typed.text + typed.kept))
        printf("%.*s%s\t%s\n", (int)typed.kept, typed.text, word, description ? printable(description) : "");
}

static void offer_subcommands(struct typed typed)
{
    for (const struct subcommand *const *entry = subcommands(); *entry; entry++)
        if (!(*entry)->is_hidden)
            offer(typed, (*entry)->name, (*entry)->summary);
}

static void offer_rules(struct typed typed)
{
    struct strings env = env_current();
    const struct registry *registry = &settings_load(&built_in_rules, &env)->registry;
    for (size_t i = 0; i < registry->count; i++)
        offer(typed, registry->rules[i]->id, registry->rules[i]->cure);
}

static void offer_processors(struct typed typed)
{
    for (unsigned mach = 1; mach <= UINT8_MAX; mach++)
        if (processor_with_mach(mach))
            offer(typed, processor_with_mach(mach)->name, NULL);
}

/* KIND is the placeholder that the help shows for an operand or an option's value, such as FILE. */
static void complete_value(const char *kind, struct typed typed)
{
    if (strstr(kind, "FILE") || strstr(kind, "DIR")) {
        puts("files");
        return;
    }
    puts("words");
    if (strrchr(typed.text, ','))
        typed.kept = (size_t)(strrchr(typed.text, ',') + 1 - typed.text);
    if (strchr(kind, '|'))
        for_each_string (choice, text_split(kind, "|"))
            offer(typed, choice, NULL);
    else if (strstr(kind, "ID"))
        offer_rules(typed);
    else if (equal(kind, "LIST"))
        offer_processors(typed);
}

/* The kind of value that the option WORD takes, or NULL. */
static const char *value_of(const struct subcommand *subcommand, const char *word)
{
    for (const struct poptOption *option = subcommand->options; option && option->longName; option++)
        if (equal(after_prefix(word, "--"), option->longName))
            return option->argDescrip;
    return NULL;
}

static void complete_option(const struct subcommand *subcommand, const char *word)
{
    size_t name_length = strcspn(word, "=");
    const char *kind = word[name_length] ? value_of(subcommand, text_copy(word, name_length)) : NULL;
    if (kind) {
        complete_value(kind, (struct typed){word, name_length + 1});
        return;
    }
    puts("words");
    offer((struct typed){word, 0}, "--help", "show the options");
    for (const struct poptOption *option = subcommand->options; option && option->longName; option++)
        if (!(option->argInfo & POPT_ARGFLAG_DOC_HIDDEN))
            offer((struct typed){word, 0}, format("--%s", option->longName), option->descrip);
}

static void complete_arguments(const struct subcommand *subcommand, const struct strings *words)
{
    const char *kind = NULL, *last = words->items[words->count - 1];
    bool takes_options = true;
    for (size_t i = 1; i < words->count; i++) {
        const char *word = words->items[i];
        if (subcommand->takes_command && !kind && (!takes_options || *word != '-')) {
            printf("command %zu\n", i + 1);
            return;
        }
        if (i + 1 < words->count) {
            takes_options &= strcmp(word, "--") != 0;
            kind = takes_options ? value_of(subcommand, word) : NULL;
        }
    }
    if (!kind && takes_options && (*last == '-' || !subcommand->most_operands))
        complete_option(subcommand, last);
    else
        complete_value(kind ? kind : subcommand->operands, (struct typed){last, 0});
}

void print_completions(const struct strings *words)
{
    for (const struct subcommand *const *entry = subcommands(); *entry; entry++)
        if (words->count > 1 && equal(words->items[0], (*entry)->name)) {
            complete_arguments(*entry, words);
            return;
        }
    puts("words");
    struct typed typed = {words->count ? words->items[words->count - 1] : "", 0};
    if (words->count == 1 && *typed.text == '-') {
        offer(typed, "--help", "show the commands");
        offer(typed, "--version", "show the version");
    } else if (words->count == 1 || (words->count == 2 && equal(words->items[0], "help"))) {
        offer_subcommands(typed);
    }
}
