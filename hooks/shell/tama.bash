# Tells tama about each command typed in bash, from macOS's 3.2 on.
# `_tama_hook` is the command to run, and `_tama_data` is tama's data folder.
# Cline and Cursor type into terminals of their own, and report those commands themselves.
[[ $- == *i* && -z ${CLINE_ACTIVE-}${CURSOR_AGENT-} ]] || return 0
_tama_bash=$((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1]))
[[ -n ${EPOCHREALTIME-} ]] || _tama_epoch=$(($(date +%s) - SECONDS))

# $1 is the command's last argument. Passing it also leaves `$_` as it was.
_tama_prompt() {
  local status=$? argument=${1-$_} now=${EPOCHREALTIME:-$((_tama_epoch + SECONDS)).000000}
  local entry=${_tama_entry-} count='\#' line entered
  now=${now/[.,]/} _tama_entry=
  if ((_tama_bash >= 404)); then
    count=${count@P}
  else
    # An older bash expands the count of commands only in a prompt, such as that of a trace.
    count=$(exec 2>&1; unset BASH_XTRACEFD; PS4=$count; set -x; :)
  fi
  if [[ $count != "${_tama_count-$count}" ]]; then
    # One subshell reads the entry and starts the background work, which is then no job and leaves
    # `$!` the user's. The prompt waits for no other fork.
    entry=$(_tama_last; exec </dev/null >/dev/null 2>&1; _tama_tell &)
    _tama_read_entry
    _tama_line=$line
  fi
  # With no other prompt command, nothing can change the history, and the reading below is spared.
  local all=${PROMPT_COMMAND[*]-}
  [[ ${all//[[:space:]]/} == '_tama_prompt"$_"' ]] && _tama_entry=-
  _tama_count=$count _tama_number=${HISTCMD-} _tama_argument=$argument _tama_time=$now
  _tama_join_preexec
  return $status
}

# The history's entry for the command, as `NUMBER @SECONDS@LINE`.
_tama_last() {
  if [[ $entry == *@*@* ]]; then printf %s "$entry"; else HISTTIMEFORMAT=@%s@ builtin history 1; fi
}

_tama_read_entry() {
  line=${entry#*@*@} entered=${entry#*@}
  entered=${entered%%[!0-9]*}
  _tama_was_typed || line=
}

# History skips a repeated command and a hidden one alike. Its last entry is then an older
# command, or another terminal's, so only one of these signs shows that it is the one that ran.
_tama_was_typed() {
  ((entered > _tama_time / 1000000)) && return
  ((_tama_bash >= 501)) && [[ ${entry%%@*} == *" $_tama_number "* ]] && return
  [[ $line == "${_tama_line-}" && $argument == "$_tama_argument" ]] && return
  [[ -n $argument && " $line " == *[\ \"\']"$argument"[\ \"\']* ]]
}

_tama_tell() {
  # `tama uninstall --purge` leaves this function in open terminals.
  [[ -d $_tama_data ]] || return
  entry=$(_tama_last)
  _tama_read_entry
  # The time since the last prompt includes the typing; history knows when Enter was pressed.
  local ms=$(((now - _tama_time) / 1000)) run=$((now / 1000 - ${entered:-0} * 1000))
  printf '%s %s %s\n%s' "$status" $((run < ms ? run : ms)) "${EPOCHREALTIME:+$now}" "$line" |
    "${_tama_hook[@]}"
}

# bash-preexec, which atuin and others load, takes whatever runs after its own part of the prompt
# for the user's next command. So tama runs from its list instead, whichever was loaded first.
_tama_join_preexec() {
  [[ -n ${bash_preexec_imported-}${__bp_imported-} ]] || return 1
  [[ " ${precmd_functions[*]-} " == *' _tama_prompt '* ]] && return
  precmd_functions=(_tama_prompt ${precmd_functions[@]+"${precmd_functions[@]}"})
  [[ ${PROMPT_COMMAND[*]-} == *_tama_prompt* ]] || return 0
  local index ours='_tama_prompt "$_"'
  for index in "${!PROMPT_COMMAND[@]}"; do
    if [[ ${PROMPT_COMMAND[index]} == "$ours" ]]; then
      unset 'PROMPT_COMMAND[index]'
      __bp_preexec_interactive_mode=on
    fi
  done
  # Before bash 5.1 it is one string, whose rest calls tama again for this very prompt.
  ((_tama_bash >= 501)) || { PROMPT_COMMAND=${PROMPT_COMMAND/$ours/:} && unset _tama_count; }
}

if [[ ${PROMPT_COMMAND[*]-} == *_tama_prompt* ]] || _tama_join_preexec; then
  :
elif ((_tama_bash >= 501)); then
  # Each element gets `$?` and PIPESTATUS afresh. The first is left to those who assign a string.
  PROMPT_COMMAND=("${PROMPT_COMMAND[@]-}" '_tama_prompt "$_"')
else
  PROMPT_COMMAND='_tama_prompt "$_"'$'\n'${PROMPT_COMMAND-}
fi

# Other prompt commands may load other terminals' history before tama's turn, so the entry is read
# when Enter is pressed. It is assigned inside a pattern that removes a dash, which prints nothing.
if ((_tama_bash >= 404)) && [[ ${PS0-} != *_tama_entry* ]] && shopt -q promptvars; then
  _tama_dash=-
  PS0=${PS0-}'${_tama_dash/["-${_tama_entry:=$(HISTTIMEFORMAT=@%s@ builtin history 1)}"]}'
fi
