"""List the interface texts that a language lacks, as lines for the `[texts]` table of its file.

python -m scripts.texts zh
"""

import argparse
import ast
import tempfile
from collections.abc import Iterator
from pathlib import Path

import tomli_w

from tama.base.home import Home, find_home
from tama.cli import main as cli
from tama.cli.command import COMMANDS
from tama.content.language import load_language
from tama.content.library import load_library
from tama.content.theme_files import load_theme
from tama.root import ROOT


def every_text(home: Home) -> dict[str, str]:
    """Each English text, and the first place that has it."""
    found: dict[str, str] = {}
    for text, place in (*_in_code(), *_in_commands(), *_in_data(home)):
        found.setdefault(text, place)
    return {text: place for text, place in found.items() if text}


def _in_code() -> Iterator[tuple[str, str]]:
    for path in sorted(Path(ROOT, "tama").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            match node:
                case ast.Call(ast.Name("tr" | "later"), [ast.Constant(str(text)), *_]):
                    yield text, path.relative_to(ROOT).as_posix()


def _in_commands() -> Iterator[tuple[str, str]]:
    for names in cli.MODULES.values():
        cli.load(names[0])
    for name, command in COMMANDS.items():
        helps = (options.get("help", "") for _, options in command.arguments)
        yield from ((text, f"tama {name} --help") for text in (command.summary, *helps))


def _in_data(home: Home) -> Iterator[tuple[str, str]]:
    library = load_library(home, "en")
    for name in (*library.cast.species, *library.cast.paths):
        yield library.name_of(name), "data/species.toml"
    for form in library.cast.forms.values():
        yield from ((text, "data/species.toml") for text in (form.name, form.hint))
    for keepsake in library.atlas().keepsakes.values():
        yield from ((text, "data/keepsakes.toml") for text in (keepsake.name, keepsake.hint))
    for trait in library.book.rules.identity.traits.values():
        yield trait, "data/rules.toml"
    for path in sorted(Path(ROOT, "data", "themes").glob("*.toml")):
        theme = load_theme(home, path.stem)
        captions = (text for each in theme.captions.values() for text in (each.text, each.bare))
        yield from (
            (text or "", f"data/themes/{path.name}") for text in (theme.description, *captions)
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("language", help="the code of a shipped one, your own, or a new one")
    code = parser.parse_args().language
    with tempfile.TemporaryDirectory() as empty:
        texts = every_text(Home(empty, empty))
        known = load_language(Home(empty, find_home().config), code).texts
    heading = ""
    for text, place in texts.items():
        if text not in known:
            if place != heading:
                print(f"\n# {(heading := place)}")
            print(tomli_w.dumps({text: text}), end="")


if __name__ == "__main__":
    main()
