"""What a host's own rules do to hooks that are in order. Much of it depends on the folder."""

import hashlib
import json
import os
import re
from collections.abc import Callable, Iterator
from pathlib import PurePath

from tama.base.files import read_toml
from tama.base.home import Home
from tama.install import disk, launch
from tama.install.hindrances import Trouble
from tama.install.sites import Site, spec
from tama.install.status_line import StatusLine
from tama.install.switches import setting, take_out
from tama.text.words import tr


def caveat(site: Site, home: Home) -> Trouble | None:
    return next(CAVEATS[site.host](site, home), None) if site.host in CAVEATS else None


def _claude(site: Site, home: Home) -> Iterator[Trouble]:
    shown = StatusLine(site.path, home).holds_tama(disk.read_text(site.path))
    for name in "settings.local.json", "settings.json":
        path = os.path.abspath(os.path.join(".claude", name))
        if os.path.realpath(path) == os.path.realpath(site.path):
            continue
        if setting(path, "disableAllHooks") is True:
            yield Trouble(take_out("disableAllHooks", path))
        theirs = setting(path, "statusLine.command")
        if (
            shown
            and theirs
            and not re.search(r"tama['\"]? statusline|statusline\.py ", str(theirs))
        ):
            yield Trouble(tr("The statusLine in {path} hides the pet in this project", path=path))


def _codex(site: Site, home: Home) -> Iterator[Trouble]:
    """Codex keeps, for each hook, whether it is on and a hash of what the user trusted."""
    config = os.path.join(os.path.dirname(site.path), "config.toml")
    hooks = read_toml(config).get("hooks") if os.path.isfile(config) else None
    states = hooks.get("state", {}) if isinstance(hooks, dict) else {}
    seen = os.path.join(home.seen, site.host)
    heard = os.path.exists(seen) and os.path.getmtime(seen) > os.path.getmtime(site.path)
    for at, group in enumerate(setting(site.path, "hooks.PostToolUse") or []):
        for number, entry in enumerate(group.get("hooks", []) if isinstance(group, dict) else []):
            if not isinstance(entry, dict) or not launch.is_ours(entry.get("command"), site.host):
                continue
            state = states.get(f"{site.path}:post_tool_use:{at}:{number}", {})
            if state.get("enabled") is False:
                yield Trouble(tr("tama's hooks are turned off in Codex's /hooks"))
            if not heard and state.get("trusted_hash") != _as_codex_hashes(entry):
                yield Trouble(tr(spec(site.host).advice), fatal=False)


def _as_codex_hashes(entry: dict[str, object]) -> str:
    hook = {"event_name": "post_tool_use", "hooks": [{"timeout": 600, "async": False} | entry]}
    text = json.dumps(hook, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
    return f"sha256:{hashlib.sha256(text.encode()).hexdigest()}"


def _gemini(site: Site, home: Home) -> Iterator[Trouble]:
    sandbox = os.environ.get("GEMINI_SANDBOX") or setting(site.path, "tools.sandbox")
    if isinstance(sandbox, dict):
        sandbox = sandbox.get("enabled")
    if sandbox and str(sandbox).lower() not in ("0", "false"):
        yield Trouble(tr("Its sandbox is on, and a hook in there cannot write to tama's folder"))
    if not _gemini_trusts(os.path.realpath(os.curdir), site):
        text = tr("It runs hooks only in folders that you trust, and this is not one")
        yield Trouble(text, fatal=False)


def _gemini_trusts(folder: str, site: Site) -> bool:
    if os.environ.get("GEMINI_CLI_TRUST_WORKSPACE") == "true":
        return True
    if setting(site.path, "security.folderTrust.enabled") is False:
        return True
    usual = os.path.join(os.path.dirname(site.path), "trustedFolders.json")
    rules = setting(os.environ.get("GEMINI_CLI_TRUSTED_FOLDERS_PATH") or usual, "") or {}
    for path in sorted(rules, key=len, reverse=True):  # The longest rule that fits decides.
        top = os.path.realpath(os.path.dirname(path) if rules[path] == "TRUST_PARENT" else path)
        if PurePath(folder).is_relative_to(top):
            return bool(rules[path] != "DO_NOT_TRUST")
    return False


def _cline_in_vs_code(site: Site, home: Home) -> Iterator[Trouble]:
    if not site.workspace and site.path != (usual := spec(site.host).hooks_path()):
        text = tr(
            "It looks for hooks in {path}: run tama uninstall {name}, then tama install {name}",
            path=disk.short(usual),
            name=site.host,
        )
        yield Trouble(text)


CAVEATS: dict[str, Callable[[Site, Home], Iterator[Trouble]]] = {
    "claude": _claude,
    "codex": _codex,
    "gemini": _gemini,
    "cline-vscode": _cline_in_vs_code,
}
