.PHONY: test-projects

# Builds real source packages bare and by each way in, and compares the results. It takes hours.
# WAYS='run attach' picks some of the ways.
# With SLICE=1 it builds only a small part of each; tests/projects/projects.bats says which.
test-projects: test-setup
	@scripts/need-packages clients
	@tests/toolchains/provision --next --libraries
	@BUILD='$(BUILD)' tests/run $(if $(SLICE),--filter '^slice',--filter '^whole') tests/projects
