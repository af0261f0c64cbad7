# They take the names of headers of libstdc++, which have no suffix.
INSTALLED += $(addprefix share/hipshim/,$(wildcard include/hipshim/port/noinline/*))
