#include "inspect/sources/mentions.h"
#include "inspect/sources/source_scan.h"
#include "rules/port/port.h"
#include "store/install.h"

/* C would silently take a data type for the compute type that has the same number. */
static bool could_use_old_type(struct command *cmd)
{
    return command_compiles_for_hip(cmd) && !command_has_input(cmd, LANGUAGE_C) &&
           command_sources_mention(cmd, "hipblasDatatype_t");
}

static void supply_old_type(struct command *cmd)
{
    if (command_search_sources(cmd, &(struct source_search){.text = "dlsym"}) == REACH_YES)
        command_warn(
            cmd, "hipblasDatatype_t is not supplied, because a function from dlsym would get a data type for "
                 "its compute type; use hipDataType and hipblasComputeType_t");
    else
        search_first(cmd, installed_header("port/hipblas_datatype"));
}

RULE(hipblas_old_datatype) = {
    .id = "hipblas-old-datatype",
    .tools = TOOL_COMPILERS,
    .could_need = could_use_old_type,
    .apply = supply_old_type,
    /* The suggestion shows that the source has included hipblas.h. */
    .symptoms = SYMPTOMS("unknown type name 'hipblasDatatype_t'; did you mean 'hipblas",
                         "'hipblasDatatype_t' does not name a type; did you mean 'hipblas",
                         "'hipblasDatatype_t' was not declared in this scope; did you mean 'hipblas"),
    .triggers = SYMPTOMS("error: *'hipblasDatatype_t'"),
    .reason = "ROCm 7 has replaced hipblasDatatype_t by hipDataType, and by hipblasComputeType_t for a "
              "GEMM's compute type.",
    .cure = "In C++, makes it a name for hipDataType, and adds overloads of hipblasGemmEx, "
            "hipblasGemmBatchedEx and "
            "hipblasGemmStridedBatchedEx that translate the compute type.",
    .risk = "The values have other numbers than in ROCm 6, which matters to a program that stores them as "
            "numbers or computes with them. "
            "A source that mentions dlsym keeps the error. Checked by the arguments that hipBLAS gets, not "
            "on a GPU.",
    .link = "https://github.com/apache/tvm/issues/18708",
    .diagnosis.explains = "hipblas-datatype hipblas-signature",
    .diagnosis.only_if =
        "The source is C++ or HIP, does not use hipblasComplex or dlsym, and gets the headers "
        "of HIP 7.",
    .diagnosis.otherwise =
        "In the source, use hipDataType for data, hipblasComputeType_t for a GEMM's compute "
        "type, and hipComplex.",
};
