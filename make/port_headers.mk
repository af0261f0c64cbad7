# The headers of the rules in rules/port.
PORT_SOURCES = include/hipshim/port
PORT = share/hipshim/$(PORT_SOURCES)
INSTALLED += $(addprefix share/hipshim/,$(wildcard $(PORT_SOURCES)/*.h $(PORT_SOURCES)/*/hip/*.h))

# $(call stand_in,FILE,NAMES) installs FILE of stand_ins/ under each of CUDA's NAMES for it. Each gets a folder of
# its own, so that the rule cuda-headers can supply one without the others.
stand_in_paths = $(foreach name,$(1),$(PORT)/cuda/$(name)/$(name))
define stand_in
INSTALLED += $(call stand_in_paths,$(2))
$(addprefix $(BUILD)/,$(call stand_in_paths,$(2))): $(PORT_SOURCES)/stand_ins/$(1)
	install -D -m 644 $$< $$@
endef

CUDA_RUNTIME_PARTS = builtin_types.h common_functions.h device_atomic_functions.h device_double_functions.h \
	device_functions.h device_launch_parameters.h device_types.h driver_functions.h host_defines.h \
	math_functions.h surface_functions.h surface_indirect_functions.h surface_types.h texture_fetch_functions.h \
	texture_indirect_functions.h texture_types.h vector_functions.h vector_types.h \
	crt/device_functions.h crt/host_defines.h crt/math_functions.h \
	sm_20_atomic_functions.h sm_20_intrinsics.h sm_30_intrinsics.h sm_32_atomic_functions.h sm_32_intrinsics.h \
	sm_35_atomic_functions.h sm_35_intrinsics.h sm_60_atomic_functions.h sm_61_intrinsics.h

CUB_PARTS = cub config util_allocator util_arch util_debug util_device util_macro util_math util_namespace util_ptx util_type \
	$(addprefix block/block_,adjacent_difference discontinuity exchange histogram load merge_sort radix_rank \
		radix_sort raking_layout reduce run_length_decode scan shuffle store) \
	$(addprefix device/device_,adjacent_difference copy for histogram memcpy merge_sort partition radix_sort reduce \
		run_length_encode scan segmented_radix_sort segmented_reduce segmented_sort select) \
	$(patsubst %,iterator/%_iterator,arg_index_input cache_modified_input cache_modified_output constant_input \
		counting_input discard_output transform_input) \
	$(addprefix thread/thread_,load operators reduce search store) \
	$(addprefix warp/warp_,exchange load merge_sort reduce scan store)

$(eval $(call stand_in,runtime.h,cuda.h cuda_runtime.h cuda_runtime_api.h $(CUDA_RUNTIME_PARTS)))
$(eval $(call stand_in,fp16.h,cuda_fp16.h))
$(eval $(call stand_in,bf16.h,cuda_bf16.h))
$(eval $(call stand_in,math_constants.h,math_constants.h))
$(eval $(call stand_in,groups.h,$(addprefix cooperative_groups/,memcpy_async.h scan.h)))
$(eval $(call stand_in,reduce.h,cooperative_groups/reduce.h))
$(eval $(call stand_in,cub.h,$(CUB_PARTS:%=cub/%.cuh)))
