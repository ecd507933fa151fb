"""What Claude Code runs: `python -I -S statusline.py [--beside|--below] DATA CONFIG ROOT...`.

Either flag says that the user's own status line is shown too, and `--below` first repeats the input
on one line, for their command. Each line here is compiled on every call, so this file stays tiny.
"""

import sys

beside = sys.argv[1] in ("--beside", "--below")
data, config, *roots = sys.argv[1 + beside :]
sys.path += [root.replace("python3.X", f"python3.{sys.version_info[1]}") for root in roots]
from tama.statusline.request import Request, leave, read_payload  # noqa: E402

raw = read_payload()
request = Request(raw, data, config, beside)
if sys.argv[1] == "--below":
    # At once, so that their command has its input even if the pet cannot be drawn.
    sys.stdout.buffer.write(b" ".join(raw.splitlines()) + b"\n")
    sys.stdout.flush()
line = request.last_answer()
if line is None:
    from tama.base.startup import hurry

    hurry()
    from tama.statusline.answer import answer

    line = answer(request)
leave(line)
