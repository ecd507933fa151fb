"""`tama theme`: make, check, look at and choose a theme."""

import os
import re
import sys

from tama.app.watcher import look
from tama.base.errors import TamaError
from tama.base.files import make_folders, write_whole
from tama.base.home import Home, find_home
from tama.cli import console
from tama.cli.command import Args, Topic, arg, command
from tama.content.loader import shipped
from tama.content.mistakes import did_you_mean
from tama.content.props import load_props
from tama.content.theme_check import mistakes_in
from tama.content.theme_files import load_theme, read_theme, theme_names, theme_path
from tama.text.safe import clean
from tama.text.spans import Span, cells
from tama.text.words import tr

TOPIC = Topic.THEMES

LONGEST_NAME = 40
_WHICH = arg("theme", metavar="NAME|FILE", nargs="?", help="the theme in use, if none is given")


@command("theme list", "List the themes.", example="tama theme list")
def list_themes(args: Args) -> None:
    home = find_home()
    names, current = theme_names(home), console.settings.theme
    column = max(cells(clean(name)) for name in names) + 2
    for name in names:
        try:
            about = Span(tr(load_theme(home, name).description), "dim")
        except (TamaError, OSError):
            about = Span(tr("broken; see tama theme check"), "bad")
        title = Span(clean(name) + " " * (column - cells(clean(name))), bold=True)
        console.show(
            [[title, Span(tr("(in use)") + " " if name == current else "", "good"), about]]
        )


@command(
    "theme new",
    "Start a theme of your own.",
    arg("name", metavar="NAME", help="what to call it"),
    arg("--from", dest="model", metavar="NAME", help="copy this theme, not the small starter"),
    example="tama theme new blob",
)
def new(args: Args) -> None:
    home = find_home()
    name = args.name.removesuffix(".toml")
    path = _own_path(home, name)
    if os.path.exists(path):
        raise TamaError(tr("{path} is there already; edit it, or pick another name", path=path))
    _save(path, _contents(_find(home, args.model) if args.model else shipped("starter.toml")))
    console.say(tr("Wrote {path}", path=path))
    console.say(tr("Put it on with `tama theme use {name}`; edits then show at once.", name=name))


@command("theme check", "Name every mistake in a theme.", _WHICH, example="tama theme check orbit")
def check(args: Args) -> None:
    home = find_home()
    path = _find(home, args.theme)
    found = mistakes_in(path, load_props(home))
    for mistake in found:
        console.say(f"{path}: {mistake}")
    if found:
        raise TamaError(tr("Mistakes in {path}: {count}", path=path, count=len(found)))
    console.say(tr("{path} has no mistakes.", path=path))


@command(
    "theme preview",
    "Write a web page that shows all of a theme, and open it.",
    _WHICH,
    arg("--out", metavar="FILE", help="where to write the page"),
    arg("--no-open", action="store_true", help="do not start a browser"),
    example="tama theme preview orbit --out orbit.html",
)
def preview(args: Args) -> None:
    from tama.art.stage import load_stage
    from tama.demo.preview import page

    home = find_home()
    named = args.theme or console.settings.theme
    path = _find(home, named) if named else ""
    theme = read_theme(home, path) if path else load_theme(home, "")
    out = os.path.abspath(args.out or os.path.join(home.folder(home.cache), "preview.html"))
    if os.path.isfile(out) and not out.lower().endswith((".html", ".htm")):
        raise TamaError(tr("{path} is there already and is not a web page", path=out))
    html = page(clean(_name_of(path)) or "tama", theme, load_stage(home, theme))
    write_whole(out, html.encode(), 0o644)
    console.say(tr("Wrote {path}", path=out))
    if not args.no_open:
        _open_in_browser(out)


@command(
    "theme use",
    "Put on a theme or a Codex pet. It is copied to your themes folder first.",
    arg(
        "theme",
        metavar="NAME|PATH",
        help="a name from tama theme list, a theme's file, or a Codex pet's folder or zip",
    ),
    example="tama theme use orbit",
)
def use(args: Args) -> None:
    from tama.codex.package import is_package

    home = find_home()
    path = _find(home, args.theme)
    if is_package(path):
        name, content = _traced(path)
    else:
        read_theme(home, path)
        name, content = _name_of(path), _contents(path)
    known = theme_path(home, name)
    if not (os.path.exists(known) and os.path.samefile(path, known)):
        own = _own_path(home, name)
        differs = os.path.exists(own) and _contents(own) != content
        if differs and not console.confirm(tr("Replace {path}?", path=own), args):
            return
        _save(own, content)
        console.say(tr("Copied to {path}; edit it there from now on.", path=own))
    ledger = args.ledger
    ledger.configure("theme", name)
    console.say(tr("The theme is {name}. `tama theme reset` takes it off.", name=name))
    if look(ledger).scene.look.form == "egg":
        console.say(tr("The egg keeps its shell. A few pats will hatch it: tama pat"))


@command(
    "theme export",
    "Write your pet as a Codex pet.",
    arg("folder", metavar="DIR", help="where to write pet.json and the sheet"),
    example="tama theme export my-pet",
)
def export(args: Args) -> None:
    from tama.app import codex_pet
    from tama.codex.geometry import MANIFEST

    folder, sheet = os.path.abspath(args.folder), "spritesheet.png"
    model = codex_pet.model_of(args.ledger)
    files = {
        os.path.join(folder, sheet): codex_pet.sheet_of(find_home(), model),
        os.path.join(folder, MANIFEST): codex_pet.manifest(model.name, sheet),
    }
    taken = [path for path, new in files.items() if os.path.isfile(path) and _contents(path) != new]
    if taken and not console.confirm(tr("Replace {path}?", path=", ".join(taken)), args):
        return
    make_folders(folder)
    for path, content in files.items():
        write_whole(path, content, 0o644)
    console.say(tr("{name} is a Codex pet now, in {path}", name=model.name, path=folder))
    if look(args.ledger).theme.pet.painted:
        console.say(tr("It has its own look there, not that of the Codex pet that it wears."))


@command("theme reset", "Go back to the pet's own look.", example="tama theme reset")
def reset(args: Args) -> None:
    args.ledger.configure("theme", "")
    console.say(tr("The pet has its own look again."))


def _traced(path: str) -> tuple[str, bytes]:
    """The name and the file of the theme that wears a Codex pet."""
    from tama.codex.package import read_package

    package = read_package(path)
    from tama.codex.tracing import theme_of  # After the quick refusals, since Pillow is slow.

    words = re.findall(r"[^\W_]+", package.manifest.id) or re.findall(r"[^\W_]+", package.name)
    return "-".join(words)[:LONGEST_NAME] or "codex-pet", theme_of(package)


def _find(home: Home, word: str | None) -> str:
    """The path of a theme given by name or as a file, or of the one in use."""
    word = word or console.settings.theme
    if not word:
        raise TamaError(tr("No theme is in use; give a name from `tama theme list`, or a file"))
    names = theme_names(home)
    if word in names:
        return theme_path(home, word)
    if os.path.exists(word):
        return word
    if os.path.isfile(theme_path(home, _name_of(word))) and word == os.path.basename(word):
        return theme_path(home, _name_of(word))
    hint = did_you_mean(word, names) or tr("; see tama theme list")
    raise TamaError(tr("There is no theme or file called '{name}'", name=word) + hint)


def _name_of(path: str) -> str:
    stem, ending = os.path.splitext(os.path.basename(path))
    return stem if ending.lower() == ".toml" else stem + ending


def _own_path(home: Home, name: str) -> str:
    fits = 0 < len(name) <= LONGEST_NAME and name[0].isalnum() and name == name.strip()
    if not (fits and all(char.isalnum() or char in "-_ .()" for char in name)):
        raise TamaError(
            tr("A theme's name is up to {most} letters, digits and dashes", most=LONGEST_NAME)
        )
    return os.path.join(home.themes, f"{name}.toml")


def _contents(path: str) -> bytes:
    with open(path, "rb") as file:
        return file.read()


def _save(path: str, content: bytes) -> None:
    find_home().folder(os.path.dirname(path))
    write_whole(path, content, 0o644)


def _open_in_browser(path: str) -> None:
    """Only on a desktop: elsewhere Python would start a text browser in this terminal."""
    desktop = sys.platform in ("darwin", "win32") or {"DISPLAY", "WAYLAND_DISPLAY"} & {*os.environ}
    if desktop:
        import pathlib
        import webbrowser

        webbrowser.open(pathlib.Path(path).as_uri())
