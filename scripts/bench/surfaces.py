"""The open device and band, and everything again in the largest theme allowed."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from scripts.bench import hooks, live
from scripts.bench.setting import Bench, home_of
from scripts.bench.themes import largest_theme
from scripts.bench.timing import Row

OPENED_BY = {"device": live.DEVICE, "band": live.BAND}


def live_views(bench: Bench) -> Iterator[Row]:
    for age, user in bench.pets.items():
        yield from _live(bench, user, f"{age} pet")
    crowded = live.crowded_cpu_percent(bench.tama, _home(bench, bench.new_pet))
    yield Row("band, CPU with 20 sessions", crowded, "%", 3)
    for name in OPENED_BY:
        growth = live.growth_over_an_hour_mb(bench.tama, _home(bench, bench.new_pet), name)
        yield Row(f"{name}, growth over an hour of frames", growth, "MB", 2)


def in_pixels(bench: Bench) -> Iterator[Row]:
    for name, words in OPENED_BY.items():
        for pixels, terminal in live.TERMINALS.items():
            busy = live.active(bench.tama, _home(bench, bench.new_pet), words, terminal=terminal)
            yield Row(f"{name} in {pixels}, CPU at work", busy["cpu_percent"], "%", 3)
            yield Row(f"{name} in {pixels}, output", busy["kb_a_second"], "kB/s", 50)
            yield Row(f"{name} in {pixels}, memory", busy["rss_mb"], "MB", 45)
            game = live.hopping(bench.tama, _home(bench, bench.new_pet), words, terminal)
            yield Row(f"{name} in {pixels}, CPU in Bug Hop", game["cpu_percent"], "%", 6)
            yield Row(f"{name} in {pixels}, output in Bug Hop", game["kb_a_second"], "kB/s", 100)


def in_the_largest_theme(bench: Bench) -> Iterator[Row]:
    user = bench.pet_left("themed", 0)
    (user / "largest.toml").write_text(largest_theme(), "utf-8")
    bench.run(user, "theme", "use", "largest.toml")
    for command in ("status", "feed"):
        cost = bench.in_floors(partial(bench.run, user, command))
        yield Row(f"tama {command}: largest theme", cost.wait, "× floor", 8)
    yield from hooks.status_line_of(bench, user, "largest theme")
    yield from _live(bench, user, "largest theme")


def _live(bench: Bench, user: Path, what: str) -> Iterator[Row]:
    for name, words in OPENED_BY.items():
        setting = bench.tama, _home(bench, user), words
        floor = bench.floor_ms()
        yield Row(
            f"{name}, first frame: {what}", live.first_frame_ms(*setting) / floor, "× floor", 25
        )
        busy = live.active(*setting)
        yield Row(f"{name}, CPU at work: {what}", busy["cpu_percent"], "%", 3)
        yield Row(f"{name}, memory: {what}", busy["rss_mb"], "MB", 45)
        yield Row(f"{name}, CPU asleep: {what}", live.asleep_cpu_percent(*setting), "%", 0.3)
        written = live.bytes_for_unchanged_frames(*setting)
        yield Row(f"{name}, unchanged frames: {what}", written, "bytes", 0)
        yield Row(f"{name}, key to frame: {what}", live.key_to_frame_ms(*setting), "ms", 30)
        yield Row(f"{name}, event to frame: {what}", live.event_to_frame_ms(*setting), "ms", 250)


def _home(bench: Bench, user: Path) -> str:
    """A copy of the user's data and config in one folder, for `TAMA_HOME`."""
    home = home_of(bench.copy_of(user))
    if Path(home.config).exists():
        shutil.copytree(home.config, home.data, dirs_exist_ok=True)
    return home.data
