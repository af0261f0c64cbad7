/* Queries to the dynamic loader. Before glibc 2.34 they need libdl, and loading that into every program of
 * a build would cost more than this whole library does. So where libdl is absent, the loader's list is read.
 */
#include "preload/preload.h"

#include <dlfcn.h>
#include <link.h>

#pragma weak dlsym
#pragma weak dlvsym
#pragma weak dladdr
#pragma weak _r_debug

/* Their first versions exist in every release of glibc. */
#if defined __x86_64__
__asm__(".symver dlsym, dlsym@GLIBC_2.2.5\n.symver dladdr, dladdr@GLIBC_2.2.5");
__asm__(".symver dlvsym, dlvsym@GLIBC_2.2.5");
#elif defined __aarch64__ || defined __powerpc64__
__asm__(".symver dlsym, dlsym@GLIBC_2.17\n.symver dladdr, dladdr@GLIBC_2.17");
#endif

enum {
    NOT_THE_DEFAULT_VERSION = 0x8000
};

static const struct link_map *own_library(void)
{
    const struct link_map *library = _r_debug.r_map;
    while (library->l_ld != _DYNAMIC)
        library = library->l_next;
    return library;
}

/* glibc has added the load address to these entries already. */
static const void *table_of(const struct link_map *library, ElfW(Sxword) tag)
{
    for (const ElfW(Dyn) *entry = library->l_ld; entry && entry->d_tag != DT_NULL; entry++)
        if (entry->d_tag == tag)
            return (const void *)entry->d_un.d_ptr; // NOLINT(performance-no-int-to-ptr)
    return NULL;
}

struct gnu_hash_table {
    uint32_t bucket_count, first_symbol, filter_size, filter_shift;
    ElfW(Addr) filter[];
};

static void *function_in(const struct link_map *library, const char *name)
{
    const struct gnu_hash_table *table = table_of(library, DT_GNU_HASH);
    if (!table || !table->bucket_count)
        return NULL;
    const ElfW(Sym) *symbols = table_of(library, DT_SYMTAB);
    const ElfW(Half) *versions = table_of(library, DT_VERSYM);
    const char *names = table_of(library, DT_STRTAB);
    const uint32_t *buckets = (const uint32_t *)(table->filter + table->filter_size);
    const uint32_t *chains = buckets + table->bucket_count;
    uint32_t hash = 5381;
    for (const char *letter = name; *letter; letter++)
        hash = hash * 33 + (unsigned char)*letter;
    for (uint32_t i = buckets[hash % table->bucket_count]; i; i++) {
        if (is_same(names + symbols[i].st_name, name) && symbols[i].st_shndx != SHN_UNDEF &&
            !(versions && versions[i] & NOT_THE_DEFAULT_VERSION))
            return (void *)(library->l_addr + symbols[i].st_value); // NOLINT(performance-no-int-to-ptr)
        if (chains[i - table->first_symbol] & 1)
            break;
    }
    return NULL;
}

void *next_function(const char *name)
{
    if (dlsym)
        return dlsym(RTLD_NEXT, name);
    void *found = NULL;
    for (const struct link_map *library = own_library()->l_next; library && !found; library = library->l_next)
        found = function_in(library, name);
    return found;
}

/* Before glibc 2.36, dlsym with RTLD_NEXT gives a function's oldest version. The posix_spawn of that version
 * runs a file with no #! as a script. Later ports have only one version. */
void *next_spawn_function(const char *name)
{
    void *found = next_function(name), *current = NULL;
#ifdef __x86_64__
    if (dlvsym && found == dlvsym(RTLD_NEXT, name, "GLIBC_2.2.5"))
        current = dlvsym(RTLD_NEXT, name, "GLIBC_2.15");
#endif
    return current ? current : found;
}

const char *own_library_path(void)
{
    Dl_info library;
    if (!dladdr)
        return own_library()->l_name;
    return dladdr(_DYNAMIC, &library) ? library.dli_fname : "";
}
