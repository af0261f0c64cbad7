# It takes the name of a header of libstdc++, so it has a folder of its own.
INSTALLED += share/hipshim/include/hipshim/libstdcxx/bits/c++config.h

# The CUDA layer.
INSTALLED += $(addprefix share/hipshim/,$(wildcard include/hipshim/cuda/*.h))
