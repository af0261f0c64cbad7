# What diagnose knows is compiled into the binary as text, which only that subcommand parses.
GENERATED += $(BUILD)/generated/faults.inc

$(BUILD)/generated/faults.inc: shim/tool/diagnose/embed.awk $(sort $(wildcard shim/tool/diagnose/faults/*.ini))
	@mkdir -p $(@D)
	awk -f $^ >$@
