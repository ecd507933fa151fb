# Tells tama about each command typed in zsh.
# `_tama_hook` is the command to run, and `_tama_data` is tama's data folder.
# Cline and Cursor type into terminals of their own, and report those commands themselves.
[[ -o interactive && -z ${CLINE_ACTIVE-}${CURSOR_AGENT-} ]] || return 0
zmodload -F zsh/datetime p:EPOCHREALTIME

# $3 is the line with its aliases expanded.
_tama_preexec() {
  typeset -g _tama_line=$3 _tama_began=$EPOCHREALTIME
}

_tama_precmd() {
  local code=$?
  emulate -L zsh
  # `tama uninstall --purge` leaves this function in open terminals.
  [[ -n ${_tama_line-} && -d $_tama_data ]] || return 0
  local -i ms=$(((EPOCHREALTIME - _tama_began) * 1000)) end=$((EPOCHREALTIME * 1e6))
  # A process substitution costs one fork, is no job, and leaves `$!` the user's.
  : <({ print -rn -- "$code $ms $end"$'\n'"$_tama_line" | "${_tama_hook[@]}" } &>/dev/null)
  _tama_line=
}

autoload -Uz add-zsh-hook
add-zsh-hook preexec _tama_preexec
add-zsh-hook precmd _tama_precmd
