/* The metadata that gives an instruction its file and line. ir.h has the functions that read it. */
#ifndef HIPSHIM_IR_NODES_H
#define HIPSHIM_IR_NODES_H

#include "inspect/device/ir.h"

/* LINE starts with '!', and is kept. */
void ir_add_node(struct ir_module *module, const char *line);

#endif
