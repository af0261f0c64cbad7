/* hipshim's own hipcc and hipconfig, for an attached ROCm that has none. */
#ifndef HIPSHIM_ATTACH_SUPPLY_H
#define HIPSHIM_ATTACH_SUPPLY_H

#include "base/text.h"

/* Whether PATH leads to a tool that attach has supplied. */
bool is_supplied_tool(const char *path);

/* The paths in TREE's bin folder at which a tool is missing, or has been supplied already. */
struct strings tools_to_supply(const char *tree);

/* These call fail() if they cannot. */
void supply_tool_at(const char *path);

/* A Python environment has only its own bin folder on PATH, so that gets links to the tools of TREE. */
void link_supplied_tools(const char *prefix, const char *tree);
void unlink_supplied_tools(const char *prefix);

#endif
