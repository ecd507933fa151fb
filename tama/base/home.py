"""Where tama keeps things. Paths are strings because the hook cannot afford `pathlib`."""

import os
import sys

from tama.base.files import make_folders, write_whole
from tama.text.words import tr


class Home:
    """The data folder, which tama writes, and the config folder, which the user writes."""

    def __init__(self, data: str, config: str) -> None:
        self.data = data
        self.config = config
        self.save = os.path.join(data, "tama.db")
        self.backups = os.path.join(data, "backups")
        # `TAMA_HOME` may hold other things too. What tama tidies away has a name that only it uses.
        self.cache = os.path.join(data, "tama.cache")
        self.sessions = os.path.join(data, "tama.sessions")
        self.wiped = os.path.join(data, "tama.wiped")
        """Dated when the sessions were last deleted for a change of settings."""
        self.spool = os.path.join(data, "tama.spool")
        self.markers = os.path.join(data, "tama.busy")
        self.mending = os.path.join(data, "tama.lock")
        self.pulse = os.path.join(data, "tama.pulse")
        self.notice = os.path.join(data, "tama.notice")
        self.seen = os.path.join(data, "tama.seen")
        self.sources = os.path.join(data, "tama.sources")
        self.hosts = os.path.join(data, "tama.hosts")
        """Backups of hosts' files, and what tama knows about them."""
        self.receipts = os.path.join(self.hosts, "installed.json")
        self.repositories = os.path.join(self.hosts, "repositories")
        self.broken = os.path.join(self.hosts, "broken")
        """One line for every view to show while a connection to a host is broken."""
        self.codex_pet = os.path.join(self.hosts, "codex-pet")
        """How the pet was last drawn for Codex. It is there only while Codex has the pet."""
        self.sharing = os.path.join(data, "tama.sharing")
        self.hook_log = os.path.join(data, "tama.log")
        self.themes = os.path.join(config, "themes")
        self.may_begin = True
        """Off in whatever could outlive `tama uninstall --purge`, so that nothing comes back."""

    def is_in_use(self) -> bool:
        return os.path.isdir(self.markers) or os.path.exists(self.save)

    def is_purged(self) -> bool:
        return not (self.may_begin or self.is_in_use())

    def folder(self, path: str) -> str:
        """Make one of the data folders if it is missing, private to the user, and return it."""
        if self.is_purged():
            raise FileNotFoundError(0, tr("tama's data has been deleted"), self.data)
        make_folders(self.data, 0o700)
        make_folders(path, 0o700)
        return path


def find_home() -> Home:
    """`TAMA_HOME` when it is set, else the system's usual folders."""
    if override := os.environ.get("TAMA_HOME"):
        folder = os.path.abspath(os.path.expanduser(override))
        return Home(folder, folder)
    from tama.base.startup import putting_off

    with putting_off("copy", "pathlib", "tempfile"):
        import platformdirs

    folders = platformdirs.PlatformDirs("tama", appauthor=False)
    home = Home(folders.user_data_dir, folders.user_config_dir)
    return _as_in_the_terminal(home) if sys.platform == "darwin" else home


def _as_in_the_terminal(home: Home) -> Home:
    """An app started from the Dock lacks the shell's `XDG_DATA_HOME`, and would find no pet.

    So a tama that has the variable leaves a note in the usual folder, and one without follows it.
    """
    usual = os.path.expanduser("~/Library/Application Support/tama")
    note, noted = os.path.join(usual, "tama.elsewhere"), home
    try:
        if os.path.exists(note):
            with open(note, "rb") as file:
                noted = Home(*os.fsdecode(file.read()).partition("\0")[::2])
        if home.data == usual:
            return noted if os.path.exists(noted.save) and not os.path.exists(home.save) else home
        if os.path.exists(home.save) and (noted is home or noted.data != home.data):
            make_folders(usual, 0o700)
            write_whole(note, os.fsencode(f"{home.data}\0{home.config}"))
    except OSError:
        pass  # Without the note, the terminal still has its pet.
    return home
