# Installs and packages.

# top_make ARG...: make in the checkout, on the build that is under test.
top_make() { make -s -C "$TOP" -o all BUILD="$TEST_BUILD" "$@"; }

tree_of() { find "$1" -mindepth 1 -printf '%P\n' | sort; }
