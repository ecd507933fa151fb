"""Print each budget beside its measured figure, and exit 1 if one is missed."""

import argparse
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from scripts.bench import codex_pets, commands, hooks, plugin, surfaces, sync, timing, world
from scripts.bench.setting import Bench
from scripts.bench.timing import Row

PARTS: dict[str, Callable[[Bench], Iterator[Row]]] = {
    "hook": hooks.hook,
    "statusline": hooks.status_line,
    "plugin": plugin.tool_call,
    "prompt": hooks.shell_prompt,
    "commands": commands.commands,
    "chinese": commands.in_chinese,
    "time": commands.time_passing,
    "git": commands.following_git,
    "live": surfaces.live_views,
    "pixels": surfaces.in_pixels,
    "theme": surfaces.in_the_largest_theme,
    "codex": codex_pets.codex_pets,
    "world": world.tables_and_room,
    "sync": sync.through_a_folder,
    "imports": commands.whole_accounts,
}


def show(row: Row) -> None:
    limits = {"≤": row.most, "≥": row.least}
    budget = ", ".join(f"{sign} {limit:g}" for sign, limit in limits.items() if limit is not None)
    verdict = "MISSED" if row.missed else "ok" if budget else ""
    print(f"{row.what:<58}{row.figure:>8.2f} {row.unit:<12}{budget:<14}{verdict}".rstrip())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=40, help="for each figure")
    args = parser.parse_args()
    os.environ["TZ"] = "UTC"
    time.tzset()
    timing.adopt_orphans()
    missed = []
    with tempfile.TemporaryDirectory(prefix="tama-bench-") as scratch:
        bench = Bench(Path(scratch), args.rounds)
        show(Row("floor: python -I -S -c pass", bench.floor_ms(), "ms"))
        for part in args.only:
            print(flush=True)
            for row in PARTS[part](bench):
                show(row)
                missed += [row.what] * row.missed
    if missed:
        sys.exit("Missed: " + "; ".join(missed))


if __name__ == "__main__":
    main()
