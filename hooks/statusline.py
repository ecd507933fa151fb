"""What Claude Code runs: `python -I -S statusline.py [--beside] DATA CONFIG ROOT...`.

`--beside` says that the user's own status line is shown too. Each line here is compiled on every
call, so this file stays tiny.
"""

import sys

beside = sys.argv[1] == "--beside"
data, config, *roots = sys.argv[1 + beside :]
sys.path += [root.replace("python3.X", f"python3.{sys.version_info[1]}") for root in roots]
from tama.statusline.request import Request, leave, read_payload  # noqa: E402

request = Request(read_payload(), data, config, beside)
line = request.last_answer()
if line is None:
    from tama.base.startup import hurry

    hurry()
    from tama.statusline.answer import answer

    line = answer(request)
leave(line)
