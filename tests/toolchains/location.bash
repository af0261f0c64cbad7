# Outside the checkout, so that all checkouts share the 2 GB.
export TOOLCHAINS=${TOOLCHAINS:-${XDG_CACHE_HOME:-$HOME/.cache}/hipshim-toolchains}
