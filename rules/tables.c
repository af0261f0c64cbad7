/* The rules of the INI files in this folder, as scripts/table_compiler.c prints them. */
#include "rule.h"
#include "tables/table.h"

#include "tables.inc"
