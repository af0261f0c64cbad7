/* The rules of the INI files below this folder, as scripts/table_compiler.c prints them. */
#include "config/rule.h"
#include "config/table.h"

#include "tables.inc"
