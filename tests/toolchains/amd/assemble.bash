# ROCm as AMD's packages lay it out, made of an opt toolchain's files. Each function fills a folder that becomes /opt.

# assemble_amd_llvm DIR LLVM_VERSION: the programs are copies, so that clang finds the config files and ROCm.
assemble_amd_llvm() {
  local bin=$1/bin debian=/usr/lib/llvm-$2 name
  mkdir -p "$bin" "$1/lib/clang"
  ln -s "$debian/lib/clang/$2" "$1/lib/clang"
  cp "$debian/bin/clang" "$bin/clang-$2"
  cp -L "$debian"/bin/{clang-{linker-wrapper,offload-*},lld,llvm-{ar,link,mc,objcopy,ranlib},*-arch} "$bin"
  cc -O -o "$bin/amdllvm" "$here/amd/amdllvm.c"
  ln -s lld "$bin/ld.lld"
  for name in clang clang++; do
    ln -s "clang-$2" "$bin/$name"
    echo @rocm.cfg >"$bin/$name.cfg"
  done
  for name in "$forky"/usr/bin/clang{,++}-[0-9]*; do # Debian's hipcc calls its clang by number
    name=${name##*/}
    [[ -e $bin/$name ]] || ln -s "${name%-*}" "$bin/$name"
  done
  for name in amdclang amdclang++ amdlld; do ln -s amdllvm "$bin/$name"; done
  printf '%s\n' "--rocm-path='<CFGDIR>/../../..'" -frtlib-add-rpath -fuse-ld=lld --rtlib=compiler-rt \
    -unwindlib=libgcc >"$bin/rocm.cfg"
}

# assemble_amd ROOT LLVM_VERSION
assemble_amd() {
  local root=$1 numbered
  mkdir -p "${root%/*}"
  cp -a "$TOOLCHAINS/opt$2/rocm" "$root"
  rm -r "$root/lib/llvm"
  assemble_amd_llvm "$root/lib/llvm" "$2"
  for numbered in "$forky"/usr/bin/clang-[0-9]*; do ln -s llvm "$root/lib/llvm-${numbered##*-}"; done
  ln -s ../lib/llvm/bin/amd{clang,clang++,lld} "$root/bin"
  cp "$forky/usr/bin/rocm_agent_enumerator" "$root/bin"
  mkdir -p "$root"/lib/cmake/{hip,hip-lang}
  cp "$here/amd/hip-config.cmake" "$root/lib/cmake/hip"
  cp "$here/amd/hip-lang-config.cmake" "$root/lib/cmake/hip-lang"
}

# link_programs TOP ROOT: TOP/bin stands for the links that the packages put in /usr/bin.
link_programs() {
  mkdir "$1/bin"
  ln -s "$2"/bin/{hipcc,hipconfig,amdclang,amdclang++,amdlld,rocm_agent_enumerator} "$1/bin"
}

make_amd() {
  local top=$TOOLCHAINS/amd name
  name=rocm-$(<"$TOOLCHAINS/opt19/rocm/.info/version")
  assemble_amd "$top/$name" 19
  ln -s "$name" "$top/rocm"
  link_programs "$top" "/opt/$name"
}

# The packages that TheRock builds install in /opt/rocm/core-X.Y, and link its folders into /opt/rocm.
make_amd-core() {
  local top=$TOOLCHAINS/amd-core name
  name=core-$(cut -d. -f1,2 "$TOOLCHAINS/opt22/rocm/.info/version")
  assemble_amd "$top/rocm/$name" 22
  ln -s "/opt/rocm/$name"/{amdgcn,bin,include,lib,llvm,share} "$top/rocm"
  link_programs "$top" "/opt/rocm/$name"
}
