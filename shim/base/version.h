/* The man pages and the packages take the version from here too. */
#ifndef HIPSHIM_VERSION_H
#define HIPSHIM_VERSION_H

#define HIPSHIM_VERSION "0.2.0"

#endif
