hipshim(5) "hipshim" "hipshim manual"

# NAME

hipshim - settings, site rules and files of hipshim

# DESCRIPTION

A setting comes from the first of these that has it:

. its environment variable
. the INI file, or folder of them, that *HIPSHIM_CONFIG* names
. the files in _$XDG_CONFIG_HOME/hipshim/_ (_~/.config/hipshim/_)
. the files in _/etc/hipshim/_

In a folder, \*.ini, \*.conf and _config_ are read in the order of their names, and a later
one wins. Nothing is read from the working directory. A mistake ends the call with status 2
and a message that names the variable, or the file and line.

# SETTINGS

Each has a key for files and a variable. Lists are separated by commas, semicolons or blanks,
and letter case does not matter.

*arch*, *HIPSHIM_ARCH*
	The target ids to build for, such as gfx942 or gfx90a:xnack-, or _native_.

*arch-policy*, *HIPSHIM_ARCH_POLICY*
	_fill_ (the default) uses them only where a command names none, _add_ adds them to the
	command's own, and _replace_ puts them in their place. Both warn of an arch with another
	wavefront size.

*mode*, *HIPSHIM_MODE*
	_fix_ (the default) makes the changes, _audit_ only logs them, _strict_ fails with
	status 3 where a rule would fire, and _off_ does nothing.

*enable*, *HIPSHIM_ENABLE*
	Rules to switch on. *hipshim rules* lists the ids, and which are opt-in.

*disable*, *HIPSHIM_DISABLE*
	Rules to switch off.

*log*, *HIPSHIM_LOG*
	A file, _stderr_ or _off_. If the file is closed to a user, that user's records go to
	_FILE_.user-_UID_, or else to the default log.

*launcher*, *HIPSHIM_LAUNCHER*
	A program, such as ccache, to run between the shim and the real compiler.

*timeout*, *HIPSHIM_TIMEOUT*
	Seconds to wait for the toolchain to answer a query; 10 by default. After that
	the call warns, and fails in strict mode.

*fast*, *HIPSHIM_FAST*
	_on_ runs the passes of a HIP compile in parallel.
	The default is _off_.

*jobs*, *HIPSHIM_JOBS*
	The most jobs that one call runs at once in fast mode.

*cache-size*, *HIPSHIM_CACHE_SIZE*
	The size of the cache, such as _500M_; _5G_ by default.

```
# /etc/hipshim/site.ini
arch = gfx90a, gfx942
enable = arch-too-new
```

# SITE RULES

A section *[rule* _ID_*]* in any of these files defines a rule, which is logged, explained
and switched like a built-in one. A *[when]* section after it has more actions, with
conditions of their own. If a built-in rule has the same id, both run, and that one goes
by *built-in:*_ID_. The manual's _site-rules.md_ has the details.

```
[rule solver-no-unroll]
reason = clang 19 runs out of memory on solver.hip.
argument = *solver.hip
max-clang = 19
add = -fno-unroll-loops
```

## Description

*reason*
	Required. Why the change is needed; it goes into the log.

*cure*, *risk*, *link*
	Shown by *hipshim rules* _ID_.

*symptom*
	An error text for *hipshim diagnose*, with \* for a part that varies.

*opt-in*
	With _yes_, the rule is off until it is enabled.

*phase*
	When it runs: _environment_, _foreign_, _flags_ or _site_ (the default, and the last).

## Conditions

All must hold. In a list, any item will do.

*tool*
	_hipcc_, _hip-clang_ (clang on HIP), _clang_, _cc_, _lld_ or _hiprtc_. The default is the
	first two.

*stage*
	_preprocess_, _compile_, _link_ or _device_.

*language*
	_hip_, _c_ or _c++_.

*argument*, *unless*
	Some argument, or none, matches one of these patterns.

*arch*
	The command builds for one of these target ids, which may be globs.

*min-clang*, *max-clang*, *min-rocm*, *max-rocm*
	Inclusive bounds on the versions.

## Actions

*drop* = _PATTERN_...
	Remove each match, with its value.

*replace* = _PATTERN_... => _ARGUMENT_...
	Put the arguments in its place. In them, {match} is what matched, {value} its value, and
	{item} each item of that comma list.

*keep* = _PATTERN_...
	Exempt a match from the lines below.

*add* = _ARGUMENT_...
	Append each option that is not there yet.

*setenv* = _NAME_=_VALUE_, *unsetenv* = _NAME_...
	Change the real tool's environment.

A pattern is a glob over one argument. -f(no-)plt stands for both forms, and
a word such as --jobs <\*> for an option with a value, joined by = or separate.

# FILES

_$XDG_STATE_HOME/hipshim/log.jsonl_
	The default log (_~/.local/state/hipshim/log.jsonl_): one JSON record a line, for each
	call in which a rule fired. Past 4 MiB it becomes _log.jsonl.1_. The manual's _log.md_
	has the format.

_$XDG_CACHE_HOME/hipshim/_
	Facts about toolchains, and overlays (_~/.cache/hipshim/_). It can be removed when no
	build is running.

_PREFIX/lib/hipshim/rocm/_
	The fixed overlay.

# SEE ALSO

*hipshim*(1), and the manual in _PREFIX/share/doc/hipshim_.
