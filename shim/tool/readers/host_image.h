/* A host ELF file by address, with its relocations applied. In a relocatable object, which has no addresses
 * yet, file offsets serve as addresses. */
#ifndef HIPSHIM_OBJECTS_HOST_IMAGE_H
#define HIPSHIM_OBJECTS_HOST_IMAGE_H

#include "objects/elf_file.h"

struct host_pointer {
    uint64_t address;   /* 0 if it is null, or points into another file */
    const char *symbol; /* the name that its relocation gives, or NULL */
};

struct host_relocation {
    uint64_t place;
    struct host_pointer target;
};

struct host_section {
    const char *name;
    unsigned type;
    uint64_t address;
    struct bytes content;
};

struct host_image {
    const struct elf_file *file;
    struct host_section *sections; /* by index; the content is empty unless the section is loaded */
    struct host_relocation *relocations;
    size_t relocation_count, relocation_capacity;
};

/* Returns whether pointers will be read from SECTION. A large library has millions of other relocations. */
typedef bool host_section_filter(const struct host_section *section);

/* FILE must be 64-bit and little-endian. */
struct host_image host_image_of(const struct elf_file *file, host_section_filter *needs_relocations);

/* From ADDRESS to the end of its section; empty if the file has nothing there. */
struct bytes host_image_at(const struct host_image *image, uint64_t address);

/* The string at ADDRESS, or NULL. It points into the file. */
const char *host_image_text(const struct host_image *image, uint64_t address);

/* The symbol plus addend of the relocation that applies at PLACE, or NULL if there is none. */
const struct host_pointer *host_image_relocation(const struct host_image *image, uint64_t place);

/* The 8-byte pointer that is stored at PLACE. */
struct host_pointer host_image_pointer(const struct host_image *image, uint64_t place);

#endif
