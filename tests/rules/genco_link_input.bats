load ../helper

@test "genco-link-input: a configuration file has a linker flag" {
  fixture tiny.hip
  write site.cfg -Wl,--enable-new-dtags
  cures genco-link-input 'cannot specify -o' hipcc --config ./site.cfg --genco -nogpuinc -nogpulib --offload-arch=gfx90a tiny.hip -o tiny.co
  assert_archs tiny.co gfx90a
}
