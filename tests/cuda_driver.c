// Holds the library's declarations of the driver against cuda.h.
#include "support/toolkit.h"

#if HAS_TOOLKIT
#include "device/cuda/driver.h"

Test(cuda_driver, functions_have_the_toolkits_types_and_symbols)
{
#define CHECK_FUNCTION(name, suffix, ...)                                                          \
    cr_expect(__builtin_types_compatible_p(typeof(name), CUresult(__VA_ARGS__)), #name);           \
    if (strcmp(#name, "cuEventElapsedTime") != 0)                                                  \
        cr_expect_str_eq(QUOTED(name), #name #suffix);
    DRIVER_FUNCTIONS(CHECK_FUNCTION)
}

Test(cuda_driver, constants_and_structs_match)
{
#define CHECK_CONSTANT(ours, theirs, value) cr_expect_eq((uintptr_t)(theirs), ours, #theirs);
    DRIVER_CONSTANTS(CHECK_CONSTANT)
    cr_expect_eq(sizeof(struct launch_config), sizeof(CUlaunchConfig));
    cr_expect_eq(offsetof(struct launch_config, stream), offsetof(CUlaunchConfig, hStream));
    cr_expect_eq(offsetof(struct launch_config, attributes), offsetof(CUlaunchConfig, attrs));
    cr_expect_eq(sizeof(struct launch_attribute), sizeof(CUlaunchAttribute));
    cr_expect_eq(offsetof(struct launch_attribute, value), offsetof(CUlaunchAttribute, value));
    cr_expect_eq(sizeof(struct kernel_node), sizeof(CUDA_KERNEL_NODE_PARAMS));
    cr_expect_eq(offsetof(struct kernel_node, params),
                 offsetof(CUDA_KERNEL_NODE_PARAMS, kernelParams));
    cr_expect_eq(sizeof(struct copy_node), sizeof(CUDA_MEMCPY3D));
    cr_expect_eq(offsetof(struct copy_node, from.memory_type),
                 offsetof(CUDA_MEMCPY3D, srcMemoryType));
    cr_expect_eq(offsetof(struct copy_node, to.address), offsetof(CUDA_MEMCPY3D, dstDevice));
    cr_expect_eq(offsetof(struct copy_node, width_bytes), offsetof(CUDA_MEMCPY3D, WidthInBytes));
    cr_expect_eq(sizeof(struct pool_properties), sizeof(CUmemPoolProps));
    cr_expect_eq(offsetof(struct pool_properties, location_type),
                 offsetof(CUmemPoolProps, location.type));
    cr_expect_eq(offsetof(struct pool_properties, device), offsetof(CUmemPoolProps, location.id));
}
#else
TOOLKIT_SKIPPED(cuda_driver)
#endif
