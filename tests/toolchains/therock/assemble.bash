# ROCm in the shape of TheRock, AMD's build system, made of the sid toolchain's files. It runs in that toolchain's chroot.

# assemble_llvm DIR LLVM_VERSION: lib/llvm of such a tree. The programs are copies, so clang finds the config files.
assemble_llvm() {
  local llvm=$1 debian=$TOOLCHAINS/sid/usr/lib/llvm-$2 name
  mkdir -p "$llvm"/{amdgcn,bin,lib/clang}
  cp -RL "$TOOLCHAINS/sid/usr/lib/llvm-22/lib/clang/22/amdgcn/bitcode" "$llvm/amdgcn"
  ln -s "/usr/lib/llvm-$2/lib/clang/$2" "$llvm/lib/clang"
  cp "$debian/bin/clang" "$llvm/bin/clang-$2"
  cp -P "$debian"/bin/{clang-{linker-wrapper,offload-*},llvm-{ar,link,objcopy,offload-*},{,ld.}lld,*-arch} "$llvm/bin"
  cc -O -o "$llvm/bin/amdllvm" "$here/therock/amdllvm.c"
  for name in clang clang++; do
    ln -s "clang-$2" "$llvm/bin/$name"
    echo @rocm.cfg >"$llvm/bin/$name.cfg"
  done
  for name in amdclang amdclang++ amdlld; do ln -s amdllvm "$llvm/bin/$name"; done
  printf '%s\n' '$-Wl,--enable-new-dtags' "--rocm-path='<CFGDIR>/../../..'" -frtlib-add-rpath >"$llvm/bin/rocm.cfg"
}

# assemble_therock ROOT LLVM_VERSION LIBRARY_HEADERS: all but hipcc. The last is the folder that gets rocprim/.
assemble_therock() {
  local root=$1 usr=$TOOLCHAINS/sid/usr
  mkdir -p "$root"/{.info,bin,include,lib/cmake,share/hip,"$3"}
  assemble_llvm "$root/lib/llvm" "$2"
  ln -s lib/llvm lib/llvm/amdgcn "$root"
  ln -s ../lib/llvm/bin/amd{clang,clang++,lld} "$root/bin"
  cp "$here/rocm_agent_enumerator" "$root/bin"
  cp -R "$usr/include/hip" "$root/include"
  cp -R "$usr"/include/{hipcub,rocprim,thrust} "$root/$3"
  cp "$usr/share/hip/version" "$root/share/hip"
  sed -n 's/^HIP_VERSION_M.*=//p' "$root/share/hip/version" | xargs printf '%s.%s.0\n' >"$root/.info/version"
  cp -P "$usr"/lib/x86_64-linux-gnu/libamdhip64.so* "$root/lib"
  # Debian's package file is one folder deeper, and is written for /usr.
  mkdir "$root/lib/cmake/hip-lang"
  echo 'include(/usr/lib/x86_64-linux-gnu/cmake/hip-lang/hip-lang-config.cmake)' \
    >"$root/lib/cmake/hip-lang/hip-lang-config.cmake"
}

add_hipcc() {
  cp "$TOOLCHAINS"/sid/usr/bin/{hipcc,hipconfig} "$1/bin"
  ln -s llvm "$1/lib/llvm-22" # where Debian's hipcc looks for clang
}

# Like ROCm 7.14: clang 23, and still a hipcc.
make_therock() {
  assemble_therock "$TOOLCHAINS/therock/rocm" 23 include
  add_hipcc "$TOOLCHAINS/therock/rocm"
}

# As AMD has announced it: clang 24, no hipcc, and rocPRIM and its relatives in include/hipccl.
make_therock24() { assemble_therock "$TOOLCHAINS/therock24/rocm" 24 include/hipccl; }

# A virtual environment right after `pip install rocm[devel]`: the devel package is not unpacked yet.
make_pip() {
  local venv=$TOOLCHAINS/pip/venv site core link name
  mkdir -p "$TOOLCHAINS/pip"
  # The toolchain has no checkout to start in.
  env --chdir=/ "$(realpath "$here/enter")" pip python3 -m venv --without-pip /opt/venv
  site=$(echo "$venv"/lib/python3.*/site-packages) core=$site/_rocm_sdk_core
  mkdir "$site/rocm_sdk_devel"
  cp -a "$TOOLCHAINS/therock/rocm" "$site/_rocm_sdk_devel"
  cp -a "$TOOLCHAINS/therock/rocm" "$core"
  touch "$site"/{_rocm_sdk_core,_rocm_sdk_devel,rocm_sdk_devel}/__init__.py
  tar --create --remove-files --file "$site/rocm_sdk_devel/_devel.tar" -C "$site" _rocm_sdk_devel

  rm -r "$core"/{include/{hipcub,rocprim,thrust},lib/cmake,lib/libamdhip64.so,bin/amd*}
  for link in "$core"/lib/llvm/bin/*; do
    [[ -L $link ]] || continue
    name=$(readlink "$link")
    rm "$link"
    cc -O -DTARGET="\"$name\"" -o "$link" "$here/therock/link_stub.c"
  done
  for name in hipcc hipconfig amdclang amdclang++ amdlld; do
    install "$here/therock/launcher.py" "$venv/bin/$name"
  done
}
