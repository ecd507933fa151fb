"""What hosts run: `python -I -S hook.py HOST DATA CONFIG ROOT...`, with the payload on stdin.

The host waits only until the fork; a detached child does the work. Each line here is compiled
on every call and each import is paid for, so this file stays tiny.
"""

import sys
import time

raw, now = sys.stdin.buffer.read(), time.time()
host, data, config, *roots = sys.argv[1:]
try:
    import fcntl
    import posix

    # Readers wait for this locked file, so a command run right after the hook sees its event.
    folder = posix.environ.get(b"TAMA_HOME", b"").decode(errors="surrogateescape") or data
    marker = f"{folder}/tama.busy/{time.time_ns()}-{posix.getpid()}"
    fcntl.flock(posix.open(marker, posix.O_CREAT | posix.O_WRONLY, 0o600), fcntl.LOCK_EX)
    # The host waits for its pipes to close, so the child must never hold them.
    nowhere = posix.open("/dev/null", posix.O_RDWR)
    for stream in 0, 1, 2:
        posix.dup2(nowhere, stream)
    if posix.fork():
        posix._exit(0)
    posix.setsid()
except (ImportError, OSError):
    marker = ""  # Windows, or no home yet: do the work before returning.

sys.path += [root.replace("python3.X", f"python3.{sys.version_info[1]}") for root in roots]
from tama.app.intake import hook  # noqa: E402

hook(host, raw, now, data, config, marker)
