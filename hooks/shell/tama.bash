# Tells tama about each command typed in bash 4.4 or newer.
# `_tama_hook` is the command to run, and `_tama_data` is tama's data folder.
# Cline and Cursor type into terminals of their own, and report those commands themselves.
[[ $- == *i* && -z ${CLINE_ACTIVE-}${CURSOR_AGENT-} ]] || return 0
((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 404)) || return 0

# $1 is the command's last argument. Passing it also leaves `$_` as it was.
_tama_prompt() {
  local status=$? count='\#' now=${EPOCHREALTIME:-$SECONDS.000000}
  count=${count@P} now=${now/[.,]/}
  if [[ $count != "${_tama_count-$count}" ]]; then
    # Two forks, so that there is no job and `$!` stays the user's.
    (_tama_tell "$1" &) </dev/null >/dev/null 2>&1
  fi
  _tama_count=$count _tama_history=${HISTCMD-} _tama_argument=$1 _tama_time=$now
  return $status
}

_tama_tell() {
  # `tama uninstall --purge` leaves this function in open terminals.
  [[ -d $_tama_data ]] || return
  local entry ms=$(((now - _tama_time) / 1000)) clock
  entry=$(HISTTIMEFORMAT='@%s@' builtin history 1)
  # The time since the last prompt includes the typing; history knows when Enter was pressed.
  printf -v clock '%(%s)T' -1
  if [[ $entry =~ @([0-9]+)@(.*) ]]; then
    entry=${BASH_REMATCH[2]} clock=$(((clock - BASH_REMATCH[1] + 1) * 1000))
    ms=$((clock < ms ? clock : ms))
  fi
  # History skips both a repeated command and a hidden one. The last argument tells which.
  if [[ ${HISTCMD-} == "$_tama_history" && $1 != "$_tama_argument" ]]; then
    [[ -n $1 && " $entry " == *[\ \"\']"$1"[\ \"\']* ]] || entry=
  fi
  printf '%s %s %s\n%s' "$status" "$ms" "${EPOCHREALTIME:+$now}" "$entry" | "${_tama_hook[@]}"
}

if [[ ${PROMPT_COMMAND[*]-} == *_tama_prompt* ]]; then
  :
elif ((BASH_VERSINFO[0] * 100 + BASH_VERSINFO[1] >= 501)); then
  # Each element gets `$?` and PIPESTATUS afresh. The first is left to those who assign a string.
  PROMPT_COMMAND=("${PROMPT_COMMAND[@]-}" '_tama_prompt "$_"')
else
  PROMPT_COMMAND='_tama_prompt "$_"'$'\n'${PROMPT_COMMAND-}
fi
