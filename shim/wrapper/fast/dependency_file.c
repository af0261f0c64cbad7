#include "wrapper/fast/dependency_file.h"

#include "base/files.h"
#include "toolchain/toolchain.h"
#include "wrapper/fast/cc1.h"
#include "wrapper/runner.h"

enum {
    LARGEST_FILE = 64 << 20
};

struct strings dependencies_read(const char *path)
{
    struct buffer text = {0};
    struct strings files = {0};
    const char *colon = read_file(path, LARGEST_FILE, &text) ? strstr(text.data, ": ") : NULL;
    if (!colon)
        return files;
    char *name = alloc(strlen(colon)), *out = name;
    for (const char *at = colon + 1;; at++) {
        bool continues = after_prefix(at, "\\\n");
        if (after_prefix(at, "\\ ") || after_prefix(at, "\\#") || after_prefix(at, "$$")) {
            *out++ = *++at;
        } else if (!continues && !strchr(" \n", *at)) {
            *out++ = *at;
        } else {
            if (out > name) {
                strings_add(&files, name);
                name = ++out;
            }
            if (!continues && *at != ' ')
                return files;
            at += continues;
        }
    }
}

bool dependency_file_write(const struct strings *argv, const struct strings *env)
{
    struct strings reading = cc1_without(argv, CC1_ACTIONS, format("-o %s", cc1_device_code_option(argv)));
    reading = cc1_with(&reading, ARGS("-Eonly", "-w"));
    return !cc1_value(argv, "-dependency-file") || runner_run(CHILD_CAPTURED, &reading, env).status == 0;
}
