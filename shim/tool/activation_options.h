/* The options that `run` and `env` share. FLAGS is an int that collects bits of enum activation_flag. */
#ifndef HIPSHIM_ACTIVATION_OPTIONS_H
#define HIPSHIM_ACTIVATION_OPTIONS_H

#include "tool/activation/activation.h"

#include <popt.h>

// clang-format off
#define ACTIVATION_OPTIONS(flags) \
    {"rtc", 0, POPT_BIT_SET, &(flags), ACTIVATE_RTC, "also cure hipRTC's run-time compiles", NULL}, \
    {"cuda", 0, POPT_BIT_SET, &(flags), ACTIVATE_CUDA, "supply an nvcc and a CUDA toolkit, on top of ROCm", NULL}, \
    {"assume-gpu", 0, POPT_BIT_SET, &(flags), ACTIVATE_ASSUME_GPU, \
     "set projects' own switches to say that the wanted GPUs are here", NULL}, \
    {"fast", 0, POPT_BIT_SET, &(flags), ACTIVATE_FAST, "compile faster: sets HIPSHIM_FAST=on", NULL}, \
    {"overlay", 0, POPT_BIT_SET, &(flags), ACTIVATE_OVERLAY, \
     "give the build a ROCm root in AMD's layout, as TVM and MLIR need; preloads nothing", NULL}
// clang-format on

#endif
