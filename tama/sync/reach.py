"""From an address to the place there: a folder, or a git repository."""

import os

from tama.base.home import Home
from tama.sync.places import SUBFOLDER, FolderPlace, MeetingPlace, is_git


def place_at(address: str, home: Home, *, attended: bool, patience: float) -> MeetingPlace:
    """`attended` says that somebody is at the keyboard, so git may ask for a password."""
    if is_git(address):
        from tama.sync.git_place import GitPlace

        return GitPlace(address, os.path.join(home.folder(home.sharing), "git"), attended, patience)
    return FolderPlace(os.path.join(address, SUBFOLDER))
