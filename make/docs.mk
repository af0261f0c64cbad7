.PHONY: docs check-links

docs: $(BUILD)/generated/rules.md
	cp $< docs/rules.md

$(BUILD)/generated/rules.md: $(BUILD)/bin/hipshim scripts/rule_page.py
	env -i $(BUILD)/bin/hipshim rules --json | scripts/rule_page.py >$@

$(BUILD)/generated/hipshim.5.scd: man/settings_page.awk docs/settings.md docs/site-rules.md
	@mkdir -p $(@D)
	awk -f $^ >$@

check: check-links

check-links:
	@scripts/check-links
