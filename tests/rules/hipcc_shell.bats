# shellcheck disable=SC2016 # these names are meant to stay text
load ../helper

setup() {
  start_in_sandbox
  fixture tiny.hip main.cpp
}

@test "hipcc-shell: an output name stays text" {
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    bare hipcc --offload-arch=gfx90a -c tiny.hip -o 'a$b.o'
    assert [ ! -e 'a$b.o' ]
    for name in 'a$b.o' 'a`touch ran`.o' 'a"b.o' 'a\\b.o'; do
      shimmed hipcc --offload-arch=gfx90a -c tiny.hip -o "$name"
      assert_archs "$name" gfx90a
      rm "$name"
    done
    assert [ ! -e ran ]
  done
}

@test "hipcc-shell: paths with blanks" {
  mkdir 'my dir'
  mv tiny.hip 'my dir/my kernel.hip'
  c++ -c main.cpp
  ar rc 'my dir/lib main.a' main.o
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    shimmed hipcc --offload-arch=gfx90a -I 'my dir' -c 'my dir/my kernel.hip' -o 'my dir/my kernel.o'
    shimmed hipcc --offload-arch=gfx90a 'my dir/my kernel.o' 'my dir/lib main.a' -L'my dir' -o 'my dir/my app'
    assert_archs 'my dir/my app' gfx90a
  done
  use_toolchain debian12
  cures hipcc-shell main.a hipcc --offload-arch=gfx90a 'my dir/my kernel.o' 'my dir/lib main.a' -o app
}

@test "hipcc-shell: a value that looks like a source, and an empty one" {
  write forced.cuh '#define FORCED'
  write uses.hip '#if !defined FORCED' '#error "not forced"' '#endif'
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    cures hipcc-shell '' hipcc --offload-arch=gfx90a -include forced.cuh -fsyntax-only uses.hip
    cures hipcc-shell 'not forced' hipcc --offload-arch=gfx90a -I '' -DFORCED -fsyntax-only uses.hip
  done
}

@test "hipcc-shell: sources after --" {
  mv tiny.hip ./-tiny.hip
  for toolchain in debian12 forky; do
    use_toolchain $toolchain
    cures hipcc-shell 'no such file' hipcc --offload-arch=gfx90a -o app -- -tiny.hip main.cpp
    assert_archs app gfx90a
  done
  leaves_alone any hipcc --offload-arch=gfx90a -x hip -c -- main.cpp
}
