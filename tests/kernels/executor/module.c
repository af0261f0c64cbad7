/* Loads a module, and gives its variables and functions their addresses. */
#include <inttypes.h>
#include <llvm-c/IRReader.h>
#include <llvm-c/Transforms/PassBuilder.h>

#include "program.h"

/* They leave fewer kinds of instruction, and give each loop one entry and one branch back. */
#define PASSES                                                                                               \
    "function(lower-constant-intrinsics,expand-reductions,lower-switch,fix-irreducible,loop-simplify)"
#define SHARED_ALIGNMENT 256

#define for_each_variable(each, module)                                                                      \
    for (LLVMValueRef each = LLVMGetFirstGlobal((module)->source); (each); (each) = LLVMGetNextGlobal(each))
#define for_each_function(each, module)                                                                      \
    for (LLVMValueRef each = LLVMGetFirstFunction((module)->source); (each);                                 \
         (each) = LLVMGetNextFunction(each))

const char *name_of(LLVMValueRef value)
{
    size_t length;
    return LLVMGetValueName2(value, &length);
}

static void add_symbol(struct executor_module *module, LLVMValueRef source, uint64_t address)
{
    struct symbol *symbol = zeroed(sizeof *symbol);
    *symbol = (struct symbol){.source = source, .address = address};
    HASH_ADD_PTR(module->symbols, source, symbol);
}

uint64_t symbol_address(const struct executor_module *module, LLVMValueRef global)
{
    struct symbol *symbol;
    HASH_FIND_PTR(module->symbols, &global, symbol);
    if (!symbol)
        fail("bad module: %s is not defined", name_of(global));
    return symbol->address;
}

static void *symbol_pointer(const struct executor_module *module, LLVMValueRef global)
{
    return (void *)symbol_address(module, global); // NOLINT(performance-no-int-to-ptr)
}

struct function *function_of(const struct executor_module *module, LLVMValueRef source)
{
    return symbol_pointer(module, source);
}

struct function *function_at(const struct executor_module *module, uint64_t address)
{
    for (const struct symbol *each = module->symbols; each; each = each->hh.next)
        if (each->address == address && LLVMIsAFunction(each->source))
            return function_of(module, each->source);
    fail("bad address: a call of 0x%" PRIx64 ", where no function is", address);
}

static bool is_shared(LLVMValueRef variable)
{
    return LLVMGetPointerAddressSpace(LLVMTypeOf(variable)) == SPACE_SHARED;
}

static size_t size_of(const struct executor_module *module, LLVMValueRef variable)
{
    return LLVMABISizeOfType(module->layout, LLVMGlobalGetValueType(variable));
}

static void place_symbols(struct executor_module *module)
{
    for_each_function (each, module) {
        struct function *function = zeroed(sizeof *function);
        *function = (struct function){.source = each, .module = module};
        add_symbol(module, each, (uintptr_t)function);
    }
    for_each_variable (each, module) {
        if (LLVMIsDeclaration(each))
            continue;
        size_t size = size_of(module, each);
        add_symbol(module, each,
                   is_shared(each) ? module->static_shared_size : (uintptr_t)executor_allocate(size));
        if (is_shared(each))
            module->static_shared_size += (size + SHARED_ALIGNMENT - 1) / SHARED_ALIGNMENT * SHARED_ALIGNMENT;
    }
    /* Every `extern __shared__` array starts where the static ones end. */
    for_each_variable (each, module)
        if (LLVMIsDeclaration(each) && is_shared(each))
            add_symbol(module, each, module->static_shared_size);
    for_each_variable (each, module)
        if (!LLVMIsDeclaration(each) && !is_shared(each))
            write_constant(module, LLVMGetInitializer(each), symbol_pointer(module, each));
}

static LLVMModuleRef read_ir(LLVMMemoryBufferRef buffer, const char *path)
{
    LLVMModuleRef source;
    char *problem;
    if (LLVMParseIRInContext2(LLVMContextCreate(), buffer, &source, &problem))
        fail("bad module: %s: %s", path, problem);
    LLVMDisposeMemoryBuffer(buffer);
    if (!strstr(LLVMGetTarget(source), "-amd-amdhsa"))
        fail("bad module: %s is not for an AMD GPU", path);
    return source;
}

static void simplify(struct executor_module *module)
{
    unsigned optnone = LLVMGetEnumAttributeKindForName("optnone", strlen("optnone"));
    for_each_function (each, module)
        LLVMRemoveEnumAttributeAtIndex(each, LLVMAttributeFunctionIndex, optnone);
    LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
    LLVMErrorRef error = LLVMRunPasses(module->source, PASSES, NULL, options);
    LLVMDisposePassBuilderOptions(options);
    if (error)
        fail("bad module: %s", LLVMGetErrorMessage(error));
}

static struct executor_module *load(LLVMModuleRef source)
{
    struct executor_module *module = zeroed(sizeof *module);
    *module = (struct executor_module){.source = source, .layout = LLVMGetModuleDataLayout(source)};
    simplify(module);
    place_symbols(module);
    return module;
}

struct executor_module *executor_load(const char *path)
{
    if (setjmp(failure_exit))
        return NULL;
    LLVMMemoryBufferRef buffer;
    char *problem;
    if (LLVMCreateMemoryBufferWithContentsOfFile(path, &buffer, &problem))
        fail("bad module: %s: %s", path, problem);
    return load(read_ir(buffer, path));
}

struct executor_module *executor_load_bytes(const void *bitcode, size_t size)
{
    if (setjmp(failure_exit))
        return NULL;
    return load(
        read_ir(LLVMCreateMemoryBufferWithMemoryRangeCopy(bitcode, size, ""), "the program's device code"));
}

const char *executor_kernel_name(const struct executor_module *module, unsigned index)
{
    for_each_function (each, module)
        if (LLVMGetFunctionCallConv(each) == LLVMAMDGPUKERNELCallConv && index-- == 0)
            return name_of(each);
    return NULL;
}

const char *string_attribute(LLVMValueRef function, const char *name)
{
    LLVMAttributeRef attribute =
        LLVMGetStringAttributeAtIndex(function, LLVMAttributeFunctionIndex, name, strlen(name));
    return attribute ? LLVMGetStringAttributeValue(attribute, &(unsigned){0}) : "";
}

/* All the kernels of a module have the same target. */
static const char *target_attribute(const struct executor_module *module, const char *name)
{
    const char *kernel = executor_kernel_name(module, 0);
    return kernel ? string_attribute(LLVMGetNamedFunction(module->source, kernel), name) : "";
}

/* Older compilers name only a size that is not the processor's default, which is 32 from gfx10 on. */
unsigned executor_wave_size(const struct executor_module *module)
{
    if (strstr(target_attribute(module, "target-features"), "+wavefrontsize64"))
        return 64;
    return strncmp(target_attribute(module, "target-cpu"), "gfx1", strlen("gfx1")) == 0 ? 32 : 64;
}

void *executor_global(struct executor_module *module, const char *name, size_t *size)
{
    if (setjmp(failure_exit))
        return NULL;
    LLVMValueRef variable = LLVMGetNamedGlobal(module->source, name);
    if (!variable || is_shared(variable))
        fail("bad module: there is no device variable %s", name);
    if (size)
        *size = size_of(module, variable);
    return symbol_pointer(module, variable);
}
