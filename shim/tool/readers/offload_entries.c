#include "tool/readers/offload_entries.h"

/* The offsets of the fields in an entry, and its size. */
struct layout {
    size_t name, variable_size, entry_size;
};

static const struct layout before_llvm_20 = {8, 16, 32}, since_llvm_20 = {24, 32, 56};

/* Only the newer layout has these fields. */
enum {
    ENTRY_VERSION = 8,
    ENTRY_LANGUAGE = 10,
    LANGUAGE_HIP_IN_LLVM_20 = 3,
    LANGUAGE_HIP = 4,
};

/* A partial link (-r) that takes the device code adds a suffix to the name. */
bool is_offload_entry_section(const char *name)
{
    return after_prefix(name, "llvm_offload_entries") || after_prefix(name, "hip_offloading_entries");
}

struct hip_entries hip_entries_in(const struct host_image *image, const struct host_section *table)
{
    /* The older layout starts with a pointer, and the newer with eight zero bytes and then its version. */
    struct host_pointer first = host_image_pointer(image, table->address);
    bool is_newer = !first.address && !first.symbol;
    const struct layout *layout = is_newer ? &since_llvm_20 : &before_llvm_20;
    struct hip_entries found = {0};
    struct bytes entry;
    for (size_t at = 0; bytes_slice(table->content, at, layout->entry_size, &entry); at += entry.size) {
        uint64_t language = bytes_number(entry, ENTRY_LANGUAGE, 2);
        if (is_newer && bytes_number(entry, ENTRY_VERSION, 2) != 1)
            break;
        if (is_newer && language != LANGUAGE_HIP && language != LANGUAGE_HIP_IN_LLVM_20)
            continue;
        found.count++;
        const char *name =
            host_image_text(image, host_image_pointer(image, table->address + at + layout->name).address);
        if (name && *name && !bytes_number(entry, layout->variable_size, 8))
            strings_add(&found.kernels, name);
    }
    return found;
}
