/* Whether a source depends on the number of lanes in a wavefront, and whether someone has ported that. */
#ifndef HIPSHIM_LANES_H
#define HIPSHIM_LANES_H

#include "inspect/sources/unported.h"

/* What the errors of a source have shown. */
struct known_of_shuffles {
    bool masks_are_dead;     /* no kernel reaches a call that has a mask */
    bool shuffles_are_meant; /* someone has been writing them for HIP's overloads */
};

/* The first place at which the project's own code in DEVICE_PASS means something else with 64 lanes than with
 * 32. There is none if that code shows that it knows of both. */
struct unported unported_lane_use(const struct preprocessed *device_pass, struct known_of_shuffles known);

/* The first place at which the project's own code in HOST_PASS asks for the size of a warp. */
struct unported size_asked_by_host(const struct preprocessed *host_pass);

/* Whether this line or macro gives a warp 64 lanes, by their number, its logarithm or the highest lane. */
bool describes_warp_of_64(const char *text, bool under_any_name);

/* The first place at which it gives a warp 64 lanes just because the GPU is AMD's. */
struct unported size_64_for_amd(const struct preprocessed *device_pass, bool under_any_name);

/* Whether TEXT, which is not preprocessed, has any of the names that this looks for. */
bool may_use_lanes(const char *text);

#endif
