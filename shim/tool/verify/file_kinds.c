#include "tool/verify/file_kinds.h"

#include "base/files.h"
#include "objects/archive.h"
#include "objects/bitcode.h"
#include "objects/bundle.h"
#include "tool/readers/kpack.h"

#include <ctype.h>
#include <elf.h>
#include <sys/param.h>

#define MAGIC(text)                                                                                          \
    {                                                                                                        \
        text, sizeof(text) - 1                                                                               \
    }

enum {
    MACHINE_LOONGARCH = 258, /* older C libraries have no name for it */
    LONGEST_UTF8_CHARACTER = 4,
};

static const struct bytes foreign_magics[] = {
    MAGIC("\xce\xfa\xed\xfe"),
    MAGIC("\xcf\xfa\xed\xfe"), /* Mach-O */
    MAGIC("\xfe\xed\xfa\xce"),
    MAGIC("\xfe\xed\xfa\xcf"), /* big-endian Mach-O */
    MAGIC("\xca\xfe\xba\xbe"),
    MAGIC("\xca\xfe\xba\xbf"), /* universal Mach-O */
    MAGIC("\xde\xc0\x17\x0b"), /* Apple's wrapper around bitcode */
    MAGIC("\0\5\x16\7"),       /* the ._ files of macOS, as in __MACOSX */
    MAGIC("\0asm"),            /* WebAssembly */
    MAGIC("MZ"),               /* a Windows program or DLL */
    MAGIC("\x64\x86"),
    MAGIC("\x4c\x01"), /* COFF objects for x86 */
    MAGIC("\x64\xaa"),
    MAGIC("\0\0\xff\xff"), /* COFF for ARM64; big and import objects */
    MAGIC("\x01\xdf"),
    MAGIC("\x01\xf7"),         /* XCOFF */
    MAGIC("\x50\xed\x55\xba"), /* a CUDA fat binary */
};

bool is_product(struct bytes start)
{
    return bytes_start_with(start, ELFMAG) || bytes_start_with(start, BITCODE_MAGIC) || is_archive(start) ||
           (is_bundle(start) && !is_text(start)) || is_kpack(start);
}

static bool is_foreign_elf(struct bytes start)
{
    uint64_t machine = bytes_number(start, offsetof(Elf64_Ehdr, e_machine), 2);
    if (!bytes_start_with(start, ELFMAG) || machine == UINT64_MAX)
        return false;
    bool can_hold_hip_code = machine == EM_X86_64 || machine == EM_AARCH64 || machine == EM_PPC64 ||
                             machine == EM_RISCV || machine == MACHINE_LOONGARCH || machine == EM_AMDGPU;
    return !can_hold_hip_code;
}

bool is_foreign_code(struct bytes start)
{
    for (const struct bytes *magic = foreign_magics; magic < foreign_magics + COUNT_OF(foreign_magics);
         magic++)
        if (start.size >= magic->size && memcmp(start.data, magic->data, magic->size) == 0)
            return true;
    return is_foreign_elf(start);
}

bool is_text(struct bytes start)
{
    char text[FILE_START_SIZE + 1] = {0};
    size_t size = MIN(start.size, FILE_START_SIZE);
    if (size < strlen(ELFMAG))
        return false;
    memcpy(text, start.data, size);
    /* The end of the sample may cut a character in two. */
    size_t end = size == FILE_START_SIZE ? size - LONGEST_UTF8_CHARACTER : size;
    for (size_t at = 0, length; at < end; at += length)
        if (!(length = isspace((unsigned char)text[at]) ? 1 : text[at] ? printable_length(text + at) : 0))
            return false;
    return true;
}

bool has_product_name(const char *path)
{
    const char *name = base_name(path), *version = strstr(name, ".so.");
    if (version && (version += strlen(".so."), *version) && !version[strspn(version, "0123456789.")])
        return true;
    return matches_any(name, "*.o *.a *.so *.co *.hsaco *.hipfb *.kpack");
}

bool is_damaged_product(const char *path, struct bytes start)
{
    return has_product_name(path) && !is_text(start) && !is_foreign_code(start);
}
