"""What hosts run: `python -I -S hook.py HOST DATA CONFIG ROOT...`, with the payload on stdin.

The host waits only until the fork; a detached child does the work. Each line here is compiled
on every call and each import is paid for, so this file stays tiny.
"""

import sys
import time

raw, now = sys.stdin.buffer.read(), time.time()
host, data, config, *roots = sys.argv[1:]
kin = ""
try:
    import fcntl
    import posix

    # The parent is a shell that ends with this process, so the way to the host is noted first.
    parent, further = posix.getppid(), posix.getpgrp()
    if posix.access(status := f"/proc/{parent}/stat", posix.R_OK):
        further = int(posix.read(posix.open(status, 0), 256).rpartition(b")")[2].split()[1])
    kin = f"{parent} {further}"
    # A container's first process is often one of these, which would leave the child a zombie.
    careless = b"sleep tail cat node npm bun python java ruby claude codex MainThread".split()
    first = posix.access("/proc/1/comm", posix.R_OK) and posix.open("/proc/1/comm", posix.O_RDONLY)
    if first and posix.read(first, 16).partition(b" ")[0].strip(b"0123456789.\n") in careless:
        raise ChildProcessError
    # Readers wait for this locked file, so a command run right after the hook sees its event.
    folder = posix.environ.get(b"TAMA_HOME", b"").decode(errors="surrogateescape") or data
    marker = f"{folder}/tama.busy/{time.time_ns()}-{posix.getpid()}"
    lock = posix.open(marker, posix.O_CREAT | posix.O_WRONLY, 0o644)
    fcntl.flock(lock, fcntl.LOCK_EX)
    # The host waits for its pipes to close, so the child must never hold them.
    nowhere = posix.open("/dev/null", posix.O_RDWR)
    for stream in 0, 1, 2:
        posix.dup2(nowhere, stream)
    if posix.fork():
        posix._exit(0)
    posix.setsid()
except (ImportError, OSError):
    marker = ""  # Windows, such a container, or no home yet: do the work before returning.

sys.path += [root.replace("python3.X", f"python3.{sys.version_info[1]}") for root in roots]
if marker and sys.platform == "darwin":
    from tama.app.afresh import start_afresh

    start_afresh(raw, lock, host, str(now), data, config, marker, kin)
from tama.app.intake import hook  # noqa: E402

hook(host, raw, now, data, config, marker, kin)
