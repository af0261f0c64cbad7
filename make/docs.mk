.PHONY: docs

docs: $(BUILD)/generated/rules.md
	cp $< docs/rules.md

$(BUILD)/generated/rules.md: $(BUILD)/bin/hipshim scripts/rule_page.py
	env -i $(BUILD)/bin/hipshim rules --json | scripts/rule_page.py >$@
