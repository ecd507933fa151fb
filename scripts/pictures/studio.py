"""A throwaway home with a pet that was raised for its picture."""

import os
import subprocess
import sys
import time
from contextlib import AbstractContextManager

from PIL import Image

from scripts.pictures import mounting
from scripts.pictures.camera import Camera, Terminal, running
from tama.base.home import Home
from tama.demo.script import SCRIPT, Stagehand
from tama.settings import Settings
from tama.sim.state import DAY, MINUTE

TAMA = (sys.executable, "-m", "tama")
MORNING = (*("read", "edit") * 9, "test_fail", "edit", "test_pass", "commit", "read", "edit")
POSING_SECONDS = 2


class Studio:
    def __init__(self, folder: str) -> None:
        self.home = Home(folder, folder)
        kept = {name: os.environ[name] for name in ("PATH", "TZ") if name in os.environ}
        self._env = kept | {"LANG": "C.UTF-8", "HOME": folder, "TAMA_HOME": folder}

    def raise_pet(self, stage: str = "teen", days: int = 2) -> Stagehand:
        """The demo's pet as far as that stage, kept from so many days ago until now."""
        hand = Stagehand(self.home, Settings(), days_ago=days)
        for beat in SCRIPT:
            beat.step(hand)
            hand.skip(beat.seconds)
            if hand.look().status.stage == stage:
                break
        hand.hears("session_end")
        if (whole_days := int(time.time() - hand.now()) // DAY - 1) > 0:
            hand.live(whole_days)
        hand.keep(int(time.time() - hand.now()) - (len(MORNING) + 1) * MINUTE)
        for mark in MORNING:
            hand.hears("prompt")
            hand.ends(mark)
            hand.skip(MINUTE)
        hand.care("clean")
        hand.skip(time.time() - hand.now())
        return hand

    def run(self, *words: str) -> None:
        subprocess.run([*TAMA, *words], env=self._env, check=True, stdout=subprocess.DEVNULL)

    def open(self, command: str, terminal: Terminal) -> AbstractContextManager[Camera]:
        return running([*TAMA, *command.split()[1:]], self._env, terminal)

    def still(self, command: str, terminal: Terminal) -> Image.Image:
        with self.open(command, terminal) as camera:
            time.sleep(POSING_SECONDS)
            return mounting.trimmed(camera.still())
