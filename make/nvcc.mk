# nvcc starts its steps with the wrapper's runner.
$(BUILD)/lib/hipshim/hipshim-nvcc: $(call objects,$(filter shim/wrapper/%,$(INNER_SOURCES)))
