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

Each has a key for files and a variable. Lists are parted by commas, semicolons or blanks,
and letter case does not matter.

*arch*, *HIPSHIM_ARCH*
	The target ids to build for, such as gfx942 or gfx90a:xnack-.

*arch-policy*, *HIPSHIM_ARCH_POLICY*
	_fill_ (the default) uses them only where a command names none, _add_ adds them to the
	command's own, and _replace_ puts them in their place.

*mode*, *HIPSHIM_MODE*
	_fix_ (the default) makes the changes, _audit_ only logs them, _strict_ fails with
	status 3 where a rule would fire, and _off_ does nothing.

*enable*, *HIPSHIM_ENABLE*
	Rules to switch on. *hipshim rules* lists the ids, and which are opt-in.

*disable*, *HIPSHIM_DISABLE*
	Rules to switch off.

*log*, *HIPSHIM_LOG*
	A file, _stderr_ or _off_.

*launcher*, *HIPSHIM_LAUNCHER*
	A program, such as ccache, to run between the shim and the real compiler.

```
# /etc/hipshim/site.ini
arch = gfx90a, gfx942
enable = arch-too-new
```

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
