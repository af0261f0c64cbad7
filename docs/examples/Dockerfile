# From the top of hipshim's sources: docker build -f docs/examples/Dockerfile .
FROM debian:12

# ROCm comes first. An image that has it already, such as AMD's, needs no such line.
RUN apt-get update && \
    apt-get install -y --no-install-recommends hipcc libamdhip64-dev g++

COPY . /usr/src/hipshim
RUN /usr/src/hipshim/install.sh

# No GPU is visible while an image is built, so name the ones that it is for.
ENV HIPSHIM_ARCH=gfx90a,gfx1030

# Your own build goes here, behind "hipshim run --".
WORKDIR /build
RUN hipshim run -- hipcc -c /usr/src/hipshim/tests/fixtures/kernel.hip && \
    hipshim verify --arch $HIPSHIM_ARCH kernel.o
