hipshim(1) "hipshim" "hipshim manual"

# NAME

hipshim - make broken ROCm/HIP builds work without patching their source

# SYNOPSIS

*hipshim run* [_OPTION_...] *--* _COMMAND_...++
*hipshim* _SUBCOMMAND_ [_OPTION_...] [_OPERAND_...]++
*hipshim* *--help* | *--version*

# DESCRIPTION

hipshim stands before hipcc, clang and ld.lld. It rewrites a command line that is
known to fail, or to build for the wrong GPU, logs each change, and becomes the real
tool. A command that no rule changes reaches the tool as it was given. Nothing here
needs a GPU.

Put *hipshim run --* before the build's command. It preloads a library that catches each
call of a compiler or linker. Where that does not fit, see *attach* and *path*.

Every subcommand takes *-h* or *--help*. Settings are in *hipshim*(5).

# BUILDING

## hipshim run [--assume-gpu] [--check] [--cuda] [--fast] [--overlay] [--rtc] -- COMMAND...

Run _COMMAND_ with the variables that *hipshim env* prints.

*--assume-gpu*
	Set projects' own switches, such as FORCE_CUDA and PYTORCH_ROCM_ARCH, to say that the
	wanted GPUs are here. A switch that has a value keeps it.

*--check*
	Wait for the build and print one summary line. Exit 1 if it made no device code,
	or if a wanted arch is missing from a source that it compiled or an object that it linked,
	or if a file that it linked registers a kernel that the device code lacks.

*--cuda*
	Put an *nvcc* that builds for AMD GPUs first on PATH, and point CUDA_HOME, CUDA_PATH, CUDACXX
	and CMake's search at a CUDA toolkit on top of ROCm.

*--fast*
	Set *HIPSHIM_FAST=on*.

*--overlay*
	Give the build a ROCm root in AMD's layout, as TVM and MLIR need. Nothing is preloaded:
	PATH, ROCM_HOME, ROCM_PATH, HIPCC, HIPCXX, HIP_CLANG_PATH and LLVM_PATH name an overlay.

*--rtc*
	Also cure what hipRTC compiles while a program runs.

## hipshim env [--assume-gpu] [--cuda] [--fast] [--overlay] [--rtc] [--format FORMAT]

Print the variables that send a build's compilers and linkers through the shim: LD_PRELOAD,
PATH where it lacks ROCm, and ROCM_HOME or ROCM_PATH if it names no folder.

*--assume-gpu*, *--cuda*, *--fast*, *--overlay*, *--rtc*
	As for *run*.

*--format* _sh_|_fish_|_docker_|_modulefile_
	The syntax to print. The default is _sh_.

## hipshim attach [--root DIR]

Put the shim in place of a ROCm's own hipcc, clang and lld, so that every caller reaches
it with no variable set: for builds that clear their environment, and for images. It misses
host compilers and hipRTC. The real tools stay in their folders as _NAME_.unshimmed. Run it
again after upgrading ROCm or hipshim. Exit 1 if the ROCm cannot be written.

*--root* _DIR_
	The ROCm, such as _/opt/rocm_ or _/usr_, or a conda or virtual environment that has
	one. The default is the ROCm that a build would use.

## hipshim detach [--root DIR] [--lost]

Give an attached ROCm its own tools back, and remove all that *attach* added.

*--root* _DIR_
	As for *attach*.

*--lost*
	Only remove dpkg's diversions for tools that have been deleted, and put in place what
	dpkg has installed under the other name since.

## hipshim path

Print a folder to put first on PATH, for a set-up that can change nothing else. It is in
an _overlay_: a ROCm root of links to the real one, with the shim in place of the tools. It
misses host compilers, hipRTC, and callers that spell out a path or read ROCM_HOME.

## hipshim exec TOOL ARG...

Run one compiler or linker through the shim, as in CC="hipshim exec hipcc" or as a
CMake launcher. Any other program, such as a wrapper script, runs with the preloaded library,
which leads its compilers and linkers to the shim.

## hipshim setup [--remove]

Point the fixed overlay, the link _PREFIX/lib/hipshim/rocm_, at an overlay for the present
ROCm. Installing does so. Run it after ROCm has changed, if that overlay is on PATH; the
Debian package does that too by itself.

*--remove*
	Remove the install's overlays instead, except files that hipshim did not make.

## hipshim fingerprint [COMPILER]

Print what decides a compiler's output through the shim. It is meant for ccache's
compiler check, which the shim sets for a ccache behind it. Set it for a ccache
in front of the PATH prefix or an attached ROCm, to get direct hits.

# FINDING OUT

## hipshim diagnose [--json] [--try] [FILE...]

Read the output of a failed build, from the files or from standard input. They may be
plain, compressed or a zip of logs. Name each cause once, with the rule that cures it and the
command to run, or say what to install or change. Exit 1 if nothing is recognised.

*--json*
	Print one JSON object.

*--try*
	Run the failed command again in a scratch folder, with one change at a time. Report
	which change passes, its risk, and a site rule to paste. Exit 1 if none passes.

## hipshim doctor [--cuda] [--json]

Show the toolchain and the archs, compile and link a small kernel for each, and tell
which build systems reach the shim. Each problem comes with the line that fixes it.
Exit 1 if builds would fail.

*--cuda*
	Also build a CUDA program as *hipshim run --cuda* would.

*--json*
	Print one JSON object.

## hipshim verify [--arch LIST] [--json] FILE...

Check that objects, archives, libraries, programs, code objects, bundles, .kpack files,
wheels or folders hold code that can be loaded on the given GPUs, with every kernel that
the host registers, and that they load nothing from a hipshim overlay. Exit 1 if code is
missing or has a fault, and 2 for a file that cannot be read.

*--arch* _LIST_
	The target ids that must be served. Without it, list what is there.

*--json*
	Print JSON.

## hipshim explain [--json] -- TOOL ARG...

Show what would be changed in a command, and why, without building anything.

*--json*
	Print the record that the log would get.

## hipshim rules [--json] [ID]

List the rules and their state, or show what one cures and what it risks.

*--json*
	Print JSON.

## hipshim cache [OPTION...]

Show the cache's size. It first trims the cache to *HIPSHIM_CACHE_SIZE*.

*--clear*
	Remove everything but overlays and what a running build uses.

*--json*
	Print JSON.

## hipshim log [OPTION...] [FILE]

Show what each rule changed and in how many commands, then warnings and retries. _FILE_ may
be - for standard input; the default is the log of your settings. Damaged lines are skipped.

*--full*
	Show each command whole, before and after.

*--match* _TEXT_
	Only calls with this text in an argument, the tool's name or the working directory.

*--rule* _IDS_
	Only calls in which one of these rules fired.

*--since* _TIME_, *--until* _TIME_
	Only calls from then on, or up to then. _TIME_ is an age (30m, 2h, 1d) or a time
	(2026-01-31, 2026-01-31T14:00), in UTC unless it names a zone.

*--summary*
	Count calls and changes by rule.

*--json*
	Print a record a line, or the summary as a list.

# EXIT STATUS

Where hipshim runs a tool or a command, the status is that one's. Its own are:

*0*
	Success.

*1*
	The answer is no: see *diagnose*, *doctor* and *verify*. Or no overlay can be made.

*2*
	A mistake in the arguments or the settings, or a file that cannot be read.

*3*
	In strict mode, a rule would have fired.

*71*
	Out of memory.

*126*, *127*
	The real tool cannot be run, or cannot be found.

# ENVIRONMENT

The HIPSHIM\_ variables are in *hipshim*(5). Output has colour only on a terminal, and
not if *NO_COLOR* is set or *TERM* is dumb.

# EXAMPLES

From a failed build to a checked wheel:

```
pip wheel -v . >build.log 2>&1
hipshim diagnose build.log
HIPSHIM_ARCH=gfx942 hipshim run -- pip wheel .
hipshim verify --arch gfx942 *.whl
hipshim log --summary
```

# SEE ALSO

*hipshim*(5), *hipcc*(1), and the manual in _PREFIX/share/doc/hipshim_.
