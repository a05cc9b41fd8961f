# shellcheck shell=bash
# Bash completion for ratebench. Commands, options and names come from the program itself.

_ratebench() {
    local program=$1 word=$2 previous=$3 command=${COMP_WORDS[1]} choices
    if [ "$COMP_CWORD" = 1 ]; then
        choices=$("$program" --help | awk '/^  [a-z]/ {print $1} END {print "--help --version"}')
    elif [[ $word == -* ]]; then
        choices="--help $("$program" "$command" --help 2> /dev/null | grep -oE -- '--[A-Za-z][A-Za-z-]*')"
    else
        case $previous in
        list) choices="problems classes constraints methods metrics bounds" ;;
        --format) choices="svg pdf png tex" ;;
        --method | --metric) choices=$("$program" list "${previous#--}s" | awk 'NR > 1 && /^[a-z]/ {print $1}') ;;
        --class) choices=$("$program" list classes | awk 'NR > 1 && /^[a-z]/ {print $1}') ;;
        *) return ;; # file names
        esac
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}

complete -o default -F _ratebench ratebench
