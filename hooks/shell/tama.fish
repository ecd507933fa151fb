# Tells tama about each command typed in fish. `_tama_hook` is the command to run.
# Cline and Cursor type into terminals of their own, and report those commands themselves.
if status is-interactive; and test -z "$CLINE_ACTIVE$CURSOR_AGENT"
    function _tama_postexec --on-event fish_postexec
        # sh puts it in the background, so that there is no job and $last_pid stays the user's.
        printf '%s %s\n%s' $status $CMD_DURATION "$argv" |
            /bin/sh -c 'exec 3<&0; "$@" <&3 &' sh $_tama_hook >/dev/null 2>&1
    end
end
