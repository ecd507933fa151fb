"""Where tama keeps things. Paths are strings because the hook cannot afford `pathlib`."""

import os


class Home:
    """The data folder, which tama writes, and the config folder, which the user writes."""

    def __init__(self, data: str, config: str) -> None:
        self.data = data
        self.config = config
        self.save = os.path.join(data, "tama.db")
        self.backups = os.path.join(data, "backups")
        self.cache = os.path.join(data, "cache")
        self.sessions = os.path.join(data, "sessions")
        self.spool = os.path.join(data, "spool")
        self.markers = os.path.join(data, "busy")
        self.pulse = os.path.join(data, "pulse")
        self.notice = os.path.join(data, "notice")
        self.seen = os.path.join(data, "seen")
        self.sources = os.path.join(data, "sources")
        self.hook_log = os.path.join(data, "hook.log")
        self.themes = os.path.join(config, "themes")

    def folder(self, path: str) -> str:
        """Make one of the data folders if it is missing, private to the user, and return it."""
        os.makedirs(self.data, 0o700, exist_ok=True)
        os.makedirs(path, 0o700, exist_ok=True)
        return path


def find_home() -> Home:
    """`TAMA_HOME` when it is set, else the system's usual folders."""
    if override := os.environ.get("TAMA_HOME"):
        folder = os.path.abspath(os.path.expanduser(override))
        return Home(folder, folder)
    import platformdirs

    folders = platformdirs.PlatformDirs("tama", appauthor=False)
    return Home(folders.user_data_dir, folders.user_config_dir)
