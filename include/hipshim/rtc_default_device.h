/* NVRTC's --device-as-default-execution-space: functions with no annotation can be called on the device. */
#pragma clang force_cuda_host_device begin
