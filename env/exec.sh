# Runs behind an exec prefix, on any POSIX shell. $0 names the job. Paths are
# absolute, and come as arguments only.

# Resolves links as followLinks does. It prints an empty path for a loop.
follow() {
  found= todo=$1/ links=0
  while [ -n "$todo" ]; do
    name=${todo%%/*} todo=${todo#*/}
    case $name in
    '' | .) continue ;;
    ..) found=${found%/*}; continue ;;
    esac
    if [ ! -L "$found/$name" ]; then found=$found/$name; continue; fi
    links=$((links + 1))
    if [ $links -gt 40 ]; then printf '\0'; return; fi
    # The x keeps a newline at the end of the target.
    target=$(readlink -n "$found/$name" && echo x) || exit
    case $target in /*) found= ;; esac
    todo=${target%x}/$todo
  done
  printf '%s\0' "${found:-/}"
}

# Succeeds if the nearest folder that can be seen above a path cannot be entered.
closed() {
  above=${1%/*}
  while [ -n "$above" ] && [ ! -e "$above" ]; do above=${above%/*}; done
  [ -d "$above" ] && [ ! -x "$above" ]
}

# Prints what changes when a file does, starting with its mtime and ctime. POSIX
# has no stat, so this tries that of GNU and BusyBox, then BSD's, and may print nothing.
stamp() {
  stat -L -c '%Y %Z %s %i %y' "$1" 2>/dev/null || stat -Lf'%m %c %z %i' "$1" 2>/dev/null
}

# Prints $4 blocks of $2 bytes from block $3 on, and then ";stamp" and a newline.
range() {
  if [ -f "$1" ]; then
    # dd reports on stderr even when all is well.
    { said=$(dd if="$1" bs="$2" skip="$3" count="$4" 2>&1 >&3); } 3>&1 || { echo "$said" >&2; exit 1; }
  fi
  printf ';%s\n' "$(stamp "$1")"
}

# Prints a line, which is a refusal or "size;clock;stamp", and then the content if it has at most $2 bytes.
send() {
  if [ ! -e "$1" ]; then closed "$1" && echo closed || echo missing
  elif [ -d "$1" ]; then echo directory
  elif [ -p "$1" ]; then echo pipe
  elif [ ! -f "$1" ]; then echo special
  elif [ ! -r "$1" ]; then echo unreadable
  else
    # BusyBox's wc -c would read the whole file.
    unset BLOCK_SIZE LS_BLOCK_SIZE
    size=$(ls -dLln "$1" | { read -r _ _ _ _ size _; echo "$size"; })
    printf '%s;%s;%s\n' "$size" "$(date +%s 2>/dev/null)" "$(stamp "$1")"
    if [ "$size" -le "$2" ]; then exec cat "$1"; fi
  fi
}

# Prints nothing for a folder that is missing, and at least "." for any other.
list() {
  cd "$1" 2>/dev/null || return 0
  for name in . * .*; do
    if [ -e "./$name" ]; then printf '%s\0' "$name"; fi
  done
}

# Prints the mtime of each name here, as parseTimes reads it.
mtimes() {
  if stat -c %Y . >/dev/null 2>&1; then set -- -c '%Y %y %n/'; else set -- -f '%m %Fm %N/'; fi
  find . ! -name . -prune -exec stat -L "$@" {} + 2>/dev/null
}

# Prints a letter and a name for each entry of this folder. Past $left entries, it prints + and ends.
entries() {
  set -- * .*
  # Up to three of these words are ".", ".." or a pattern that matched nothing.
  if [ $(($# - 3)) -gt "$left" ]; then printf '+\0'; exit 0; fi
  for name; do
    case $name in . | ..) continue ;; esac
    if [ -L "./$name" ]; then [ -f "./$name" ] && kind=l || kind=o
    elif [ -f "./$name" ]; then kind=f
    elif [ -d "./$name" ]; then kind=d
    elif [ -e "./$name" ]; then kind=o
    else continue
    fi
    left=$((left - 1))
    printf '%s\0' "$kind$name"
  done
}

# Prints for each folder its entries, or ! and a refusal, and then = with their times if $2 is true.
scan() {
  left=$1 timed=$2
  shift 2
  for folder; do
    if [ -r "$folder" ] && cd -P "$folder" 2>/dev/null; then
      entries
      printf =
      if [ "$timed" = true ]; then mtimes; fi
    elif [ -d "$folder" ] || closed "$folder"; then printf '!closed\0='
    else printf '!missing\0='
    fi
    printf '\0'
  done
}

printf 'viewimage\0'
case $0 in
folders) printf '%s\0' "$PWD" "$HOME" ;;
follow) for path; do follow "$path"; done ;;
list) list "$1" ;;
scan) scan "$@" ;;
open) send "$1" "$2" ;;
range) range "$@" ;;
esac
