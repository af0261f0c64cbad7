#include "inspect/device/ir.h"

#include "inspect/device/ir_nodes.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.$-"

/* AT is at the '@'. */
static size_t name_length(const char *at)
{
    return at[1] == '"' ? strcspn(at + 2, "\"") + 2 : strspn(at + 1, NAME_CHARACTERS);
}

static struct ir_function *function_at(const struct ir_module *module, const char *at)
{
    struct ir_function *function;
    HASH_FIND(hh, module->functions, at + 1, name_length(at), function);
    return function;
}

const struct ir_function *ir_function_named(const struct ir_module *module, const char *name)
{
    struct ir_function *function;
    HASH_FIND_STR(module->functions, name, function);
    return function;
}

static size_t location_in(const char *line)
{
    const char *at = strstr(line, " !dbg !");
    return at ? strtoul(at + strlen(" !dbg !"), NULL, 10) : SIZE_MAX;
}

static void add_function(struct ir_module *module, const char *line)
{
    const char *at = strchr(line, '@'), *head = text_copy(line, at - line);
    struct ir_function *function = alloc(sizeof *function);
    function->name = text_copy(at + 1, name_length(at));
    function->index = module->function_count++;
    function->is_kernel = matches_any(head, "*?amdgpu_kernel?* *?spir_kernel?*");
    function->is_exported =
        !function->is_kernel &&
        !matches_any(head, "declare* *?internal?* *?private?* *?linkonce* *?available_externally?*");
    function->subprogram = location_in(line);
    HASH_ADD_KEYPTR(hh, module->functions, function->name, strlen(function->name), function);
}

/* A function's values and blocks share one series of numbers. */
struct numbered {
    struct ir_instruction *value;
    size_t block;
    bool is_block;
};

struct body {
    struct ir_function *function;
    struct numbered *numbered;
    size_t number_count, first_number, named_capacity;
};

static size_t count_of(const char *text, char character)
{
    size_t count = 0;
    for (; (text = strchr(text, character)); text++)
        count++;
    return count;
}

static void resolve_numbers(const struct body *body, struct ir_instruction *instruction)
{
    struct ir_block *block = &body->function->blocks[instruction->block];
    size_t most = count_of(instruction->text, '%');
    instruction->operands = most ? alloc(most * sizeof(struct ir_instruction *)) : NULL;
    if (most && instruction == block->last)
        block->successors = alloc(most * sizeof *block->successors);
    for (const char *at = instruction->text; most && (at = strchr(at, '%')); at++) {
        size_t number = isdigit((unsigned char)at[1]) ? strtoul(at + 1, NULL, 10) : SIZE_MAX;
        if (number >= body->number_count)
            continue;
        const struct numbered *meant = &body->numbered[number];
        if (meant->value)
            instruction->operands[instruction->operand_count++] = meant->value;
        else if (meant->is_block && instruction == block->last)
            block->successors[block->successor_count++] = meant->block;
        else if (number + 1 < body->first_number)
            instruction->uses_argument = true;
    }
}

static void resolve_names(const struct ir_module *module, struct body *body,
                          struct ir_instruction *instruction)
{
    struct ir_function *function = body->function;
    for (const char *at = instruction->text; (at = strchr(at, '@')); at++) {
        struct ir_function *named = function_at(module, at);
        if (!named)
            continue;
        if (!instruction->callee && after_prefix(instruction->text, "call ") &&
            at[1 + name_length(at)] == '(')
            instruction->callee = named;
        else
            named->is_pointed_to = true;
        function->named = alloc_reserve(function->named, &body->named_capacity, function->named_count + 1,
                                        sizeof(struct ir_function *));
        function->named[function->named_count++] = named;
    }
}

static struct numbered *add_number(struct body *body, const char *digits, size_t *capacity)
{
    size_t number = strtoul(digits, NULL, 10);
    if (!body->number_count)
        body->first_number = number;
    if (number >= body->number_count)
        body->number_count = number + 1;
    body->numbered = alloc_reserve(body->numbered, capacity, body->number_count, sizeof *body->numbered);
    return &body->numbered[number];
}

static void add_instruction(struct body *body, char *text, size_t *capacity)
{
    struct ir_function *function = body->function;
    struct ir_instruction *instruction = &function->instructions[function->instruction_count++];
    struct ir_block *block = &function->blocks[function->block_count - 1];
    instruction->block = function->block_count - 1;
    instruction->location = location_in(text);
    char *metadata = strstr(text, ", !"), *assignment = *text == '%' ? strstr(text, " = ") : NULL;
    if (metadata)
        *metadata = '\0';
    if (assignment) {
        add_number(body, text + 1, capacity)->value = instruction;
        instruction->number = strtoul(text + 1, NULL, 10);
        text = assignment + strlen(" = ");
    }
    instruction->text =
        after_prefix(text, "tail ") || after_prefix(text, "notail ") ? strchr(text, ' ') + 1 : text;
    block->first = block->first ? block->first : instruction;
    block->last = instruction;
}

/* LINES follow the function's head. */
static void read_body(const struct ir_module *module, struct ir_function *function, char *const *lines)
{
    size_t count = 0, labels = 0, capacity = 0;
    for (; lines[count] && *lines[count] != '}'; count++)
        labels += isdigit((unsigned char)*lines[count]) != 0;
    function->instructions = alloc((count + 1) * sizeof *function->instructions);
    function->blocks = alloc((labels + 1) * sizeof *function->blocks);
    function->block_count = 1;
    struct body body = {.function = function};
    for (size_t i = 0; i < count; i++) {
        if (isdigit((unsigned char)*lines[i]))
            *add_number(&body, lines[i], &capacity) =
                (struct numbered){.block = function->block_count++, .is_block = true};
        else if (after_prefix(lines[i], "  "))
            add_instruction(&body, lines[i] + 2, &capacity);
    }
    for (size_t i = 0; i < function->instruction_count; i++) {
        resolve_numbers(&body, &function->instructions[i]);
        resolve_names(module, &body, &function->instructions[i]);
    }
}

/* The cases of a switch stay on its line. The list ends in NULL. */
static char **lines_of_module(char *text)
{
    char **lines = alloc((count_of(text, '\n') + 2) * sizeof *lines);
    size_t count = 0;
    for (char *end; (end = strchr(text, '\n')) && !(count && after_prefix(text, "; ModuleID"));
         text = end + 1) {
        while (after_prefix(end, "\n    ") || after_prefix(end, "\n  ]"))
            end += 1 + strcspn(end + 1, "\n");
        if (!*end)
            break;
        *end = '\0';
        lines[count++] = text;
    }
    return lines;
}

static void note_functions_in_variable(const struct ir_module *module, const char *line)
{
    for (const char *at = line; (at = strchr(at + 1, '@'));) {
        struct ir_function *function = function_at(module, at);
        if (function)
            function->is_in_a_variable = function->is_pointed_to = true;
    }
}

struct ir_module *ir_parse(char *text, const struct preprocessed *reading)
{
    char *start = strstr(text, "; ModuleID");
    if (!start)
        return NULL;
    struct ir_module *module = alloc(sizeof *module);
    module->reading = reading;
    char **lines = lines_of_module(start);
    for (char **line = lines; *line; line++)
        if ((after_prefix(*line, "define ") || after_prefix(*line, "declare ")) && strchr(*line, '@'))
            add_function(module, *line);
    for (char **line = lines; *line; line++) {
        if (after_prefix(*line, "define ") && strchr(*line, '@'))
            read_body(module, function_at(module, strchr(*line, '@')), line + 1);
        else if (**line == '@')
            note_functions_in_variable(module, *line);
        else if (**line == '!')
            ir_add_node(module, *line);
    }
    return module;
}

bool ir_is(const struct ir_instruction *instruction, const char *opcode)
{
    const char *rest = after_prefix(instruction->text, opcode);
    return rest && *rest == ' ';
}

bool ir_calls(const struct ir_instruction *instruction, const char *patterns)
{
    return instruction->callee && matches_any(instruction->callee->name, patterns);
}

/* Attributes such as range(i32 0, 32), constant expressions and vectors have commas of their own. */
static const char *end_of_operand(const char *at)
{
    for (size_t depth = 0; *at && (depth || !strchr(",)", *at)); at++)
        if (strchr("(<{", *at))
            depth++;
        else if (depth && strchr(")>}", *at))
            depth--;
    return at;
}

struct ir_operand ir_operand(const struct ir_instruction *instruction, size_t index)
{
    const char *start = instruction->text;
    if (instruction->callee) {
        start = strchr(start, '@');
        start += 1 + name_length(start) + strlen("(");
    }
    const char *end = end_of_operand(start);
    for (; index && *end == ','; index--)
        end = end_of_operand(start = end + 1);
    if (index)
        return (struct ir_operand){0};
    const char *word = end;
    while (word > start && word[-1] != ' ')
        word--;
    char *after = NULL;
    long number = strtol(word + (*word == '%'), &after, 10);
    for (size_t i = 0; *word == '%' && i < instruction->operand_count; i++)
        if (after == end && instruction->operands[i]->number == (size_t)number)
            return (struct ir_operand){.value = instruction->operands[i]};
    return (struct ir_operand){.is_constant = *word != '%' && after == end && end > word, .constant = number};
}

bool ir_constant_argument(const struct ir_instruction *call, size_t index, long *value)
{
    struct ir_operand operand = ir_operand(call, index);
    *value = operand.constant;
    return operand.is_constant;
}

bool *ir_functions_that_reach(const struct ir_module *module, const char *patterns)
{
    bool *reaches = alloc(module->function_count + 1);
    for_each_function (function, module)
        reaches[function->index] = matches_any(function->name, patterns);
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for_each_function (function, module)
            for (size_t i = 0; i < function->named_count && !reaches[function->index]; i++)
                has_grown |= reaches[function->index] = reaches[function->named[i]->index];
    }
    return reaches;
}

void ir_mark_reached(const struct ir_function *root, bool *is_reached)
{
    if (is_reached[root->index])
        return;
    is_reached[root->index] = true;
    for (size_t i = 0; i < root->named_count; i++)
        ir_mark_reached(root->named[i], is_reached);
}
