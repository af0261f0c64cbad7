/* The members of a static library. */
#ifndef HIPSHIM_OBJECTS_ARCHIVE_H
#define HIPSHIM_OBJECTS_ARCHIVE_H

#include "objects/region.h"

bool is_archive(struct bytes file);
bool is_thin_archive(struct bytes file);

/* The table of global symbols that GNU ar puts first. Its data is NULL if the archive has none. */
struct bytes archive_symbol_index(struct bytes archive);

/* Returns false to stop. NAME lasts only for the call. */
typedef bool member_visitor(const char *name, struct bytes member, void *context);

/* PATH locates the members of a thin archive, which stay mapped. False if the archive is damaged. */
bool archive_visit(const char *path, struct bytes archive, member_visitor *visit, void *context);

/* The same without mapping anything. MEMBER lasts only for the call. */
typedef bool member_region_visitor(const char *name, struct region member, void *context);
bool archive_visit_regions(const char *path, struct region archive, member_region_visitor *visit,
                           void *context);

#endif
