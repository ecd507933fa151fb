# Tells tama about each command typed in fish.
# `_tama_hook` is the command to run, and `_tama_data` is tama's data folder.
# Cline and Cursor type into terminals of their own, and report those commands themselves.
if status is-interactive; and test -z "$CLINE_ACTIVE$CURSOR_AGENT"
    function _tama_postexec --on-event fish_postexec
        set -l code $status
        # `tama uninstall --purge` leaves this function in open terminals.
        test -d $_tama_data -a -x $_tama_hook[1]; or return 0
        set -l their_pid $last_pid
        printf '%s %s\n%s' $code $CMD_DURATION "$argv" | $_tama_hook >/dev/null 2>&1 &
        disown $last_pid 2>/dev/null
        set -g last_pid $their_pid
    end
end
