# How many small faults `make check` notices. Too slow for CI.
.PHONY: mutants

SEED ?= 1
MUTANTS ?= 100

mutants:
	@scripts/mutants.py --seed $(SEED) --count $(MUTANTS) $(MUTATE)
