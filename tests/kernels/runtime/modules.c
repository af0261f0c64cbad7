/* What clang's host code registers: a bundle of bitcode for each file, and its kernels and variables. */
#include <fnmatch.h>

#include "runtime.h"

#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"

struct fat_binary {
    uint32_t magic, version;
    const char *bundle;
};

struct bundle_entry {
    uint64_t offset, size, id_length;
};

struct registered {
    const void *handle;
    struct kernel kernel;
    void *address;
    size_t size;
    const struct registered *next;
};

static const struct registered *all_registered;

static const struct registered *find(const void *handle)
{
    const struct registered *each = all_registered;
    while (each && each->handle != handle)
        each = each->next;
    return each;
}

static void add(struct registered entry)
{
    entry.next = all_registered;
    all_registered = memcpy(malloc(sizeof entry), &entry, sizeof entry);
}

const struct kernel *kernel_of(const void *handle)
{
    const struct registered *found = find(handle);
    return found && found->kernel.name ? &found->kernel : NULL;
}

const char *device_arch(void)
{
    return getenv("EXECUTOR_ARCH");
}

/* The device has the size that the program's kernels were compiled for. */
unsigned device_wave_size(void)
{
    for (const struct registered *each = all_registered; each; each = each->next)
        if (each->kernel.name)
            return executor_wave_size(each->kernel.module);
    return fnmatch("gfx1???*", device_arch(), 0) == 0 ? 32 : 64;
}

static void save_if_asked(const char *bitcode, size_t size)
{
    static unsigned count;
    const char *name = getenv("EXECUTOR_SAVE");
    char path[4096];
    if (!name)
        return;
    snprintf(path, sizeof path, count ? "%s-%s-%u.bc" : "%s-%s.bc", name, device_arch(), count + 1);
    count++;
    FILE *file = fopen(path, "w");
    if (!file || fwrite(bitcode, size, 1, file) != 1 || fclose(file))
        exit_with("EXECUTOR_SAVE names a file that cannot be written");
}

static bool is_for_device(const char *id, size_t length)
{
    size_t arch_length = strlen(device_arch());
    return length > arch_length && memcmp(id + length - arch_length, device_arch(), arch_length) == 0;
}

static struct executor_module *load_bundle(const char *bundle)
{
    if (strncmp(bundle, BUNDLE_MAGIC, strlen(BUNDLE_MAGIC)) != 0)
        exit_with("bad module: the program's device code is not an uncompressed bundle");
    const char *at = bundle + strlen(BUNDLE_MAGIC);
    uint64_t count;
    memcpy(&count, at, sizeof count);
    for (at += sizeof count; count--;) {
        struct bundle_entry entry;
        memcpy(&entry, at, sizeof entry);
        at += sizeof entry + entry.id_length;
        if (!is_for_device(at - entry.id_length, entry.id_length))
            continue;
        save_if_asked(bundle + entry.offset, entry.size);
        struct executor_module *module = executor_load_bytes(bundle + entry.offset, entry.size);
        if (!module)
            exit_with(executor_error());
        return module;
    }
    exit_with("bad module: the program has no device code for this arch");
}

void *__hipRegisterFatBinary(const struct fat_binary *binary)
{
    return load_bundle(binary->bundle);
}

void __hipUnregisterFatBinary(void *module)
{
    (void)module;
}

void __hipRegisterFunction(void *module, const void *handle, const char *name)
{
    add((struct registered){handle, .kernel = {module, name}});
}

/* The optimizer may have removed a variable that the host does not use. */
void __hipRegisterVar(void *module, const void *handle, const char *name)
{
    struct registered variable = {.handle = handle};
    variable.address = executor_global(module, name, &variable.size);
    if (!variable.address)
        return;
    add_device_variable(variable.address, variable.size);
    add(variable);
}

/* Both sides reach a managed variable through a pointer. */
void __hipRegisterManagedVar(void *module, void **pointer, const void *initial, const char *name, size_t size)
{
    void **on_device = executor_global(module, name, NULL);
    if (!on_device || hipMallocManaged(pointer, size, hipMemAttachGlobal) != hipSuccess)
        exit_with(executor_error());
    *on_device = memcpy(*pointer, initial, size);
    add((struct registered){*pointer, .address = *pointer, .size = size});
}

static const struct registered *variable_of(const void *symbol)
{
    const struct registered *found = find(symbol);
    return found && found->address ? found : NULL;
}

hipError_t hipGetSymbolAddress(void **address, const void *symbol)
{
    const struct registered *variable = variable_of(symbol);
    *address = variable ? variable->address : NULL;
    return require(variable, hipErrorInvalidSymbol);
}

hipError_t hipGetSymbolSize(size_t *size, const void *symbol)
{
    const struct registered *variable = variable_of(symbol);
    *size = variable ? variable->size : 0;
    return require(variable, hipErrorInvalidSymbol);
}

static hipError_t find_part(char **part, const void *symbol, size_t size, size_t offset)
{
    const struct registered *variable = variable_of(symbol);
    if (!variable)
        return status(hipErrorInvalidSymbol);
    *part = (char *)variable->address + offset;
    return require(offset + size <= variable->size, hipErrorInvalidValue);
}

hipError_t hipMemcpyToSymbol(const void *symbol, const void *from, size_t size, size_t offset,
                             hipMemcpyKind kind)
{
    char *to = NULL;
    return find_part(&to, symbol, size, offset) ?: hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpyFromSymbol(void *to, const void *symbol, size_t size, size_t offset, hipMemcpyKind kind)
{
    char *from = NULL;
    return find_part(&from, symbol, size, offset) ?: hipMemcpy(to, from, size, kind);
}

hipError_t hipMemcpyToSymbolAsync(const void *symbol, const void *from, size_t size, size_t offset,
                                  hipMemcpyKind kind, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipMemcpyToSymbol(symbol, from, size, offset, kind);
}

hipError_t hipMemcpyFromSymbolAsync(void *to, const void *symbol, size_t size, size_t offset,
                                    hipMemcpyKind kind, hipStream_t stream)
{
    return hipStreamQuery(stream) ?: hipMemcpyFromSymbol(to, symbol, size, offset, kind);
}
