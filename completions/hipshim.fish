# fish completion for hipshim. `hipshim --complete` knows the commands, options and values.

function __hipshim_complete
    set -l words (commandline -opc)
    set -l current (commandline -ct)
    set -l program (string replace -r '^~/' $HOME/ -- $words[1])
    set -e words[1]
    set -l lines ($program --complete $words "$current" 2>/dev/null)
    switch "$lines[1]"
        case words
            string join \n -- $lines[2..]
        case 'command *'
            set -l start (string split ' ' -- $lines[1])[2]
            set -l wrapped (string escape -- $words) "$current"
            complete -C "$wrapped[$start..]"
        case files
            __fish_complete_path "$current"
    end
end

complete -c hipshim -f -a '(__hipshim_complete)'
