"""Imports point one way. `.ci/run` and `make test` both hold the code to it."""

import ast
import functools
import graphlib
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from pathlib import Path

from tama.root import ROOT

LAYERS = [
    {"__main__"},
    {"cli"},
    {"plugin", "demo"},
    {"terminal", "statusline"},
    {"band", "device"},
    {"live", "pages"},
    {"install"},
    {"app"},
    {"sync"},
    {"view", "store", "hosts", "fitness", "codex"},
    {"art"},
    {"content"},
    {"sim", "agents"},
    {"settings"},
    {"signals", "occasions", "base", "root", "__init__"},
    {"text"},
]
"""A part may import those on the lines below its own."""

LAYER_OF = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
PACKAGE = Path(ROOT, "tama")


@functools.cache
def syntax():
    """Every node of every file."""
    texts = {path: path.read_text(encoding="utf-8") for path in sorted(PACKAGE.rglob("*.py"))}
    return {path: list(ast.walk(ast.parse(text))) for path, text in texts.items()}


def imports():
    """Each (part, file, imported module), wherever in the file the import stands."""
    for path, nodes in syntax().items():
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in nodes:
            if isinstance(node, ast.Import):
                yield from ((part, path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((part, path, f"{node.module}.{alias.name}") for alias in node.names)


def test_imports_point_one_way():
    wrong = [
        f"{path.relative_to(ROOT)} imports {module}"
        for part, path, module in imports()
        if module.startswith("tama.")
        and (other := module.split(".")[1]) != part
        and LAYER_OF[other] <= LAYER_OF[part]
    ]
    assert wrong == []


def test_no_files_import_one_another_in_a_cycle():
    def module_of(path):
        return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")

    modules, needs = set(map(module_of, syntax())), defaultdict(set)
    for _, path, name in imports():
        needs[module_of(path)].add(name if name in modules else name.rpartition(".")[0])
    assert needs["tama.sim.fold"] >= {"tama.sim.state", "tama.sim.reunion"}
    graphlib.TopologicalSorter(needs).prepare()  # Its error names the files of a cycle.


def test_no_code_names_a_form_but_the_egg():
    forms = tomllib.loads(Path(ROOT, "data", "species.toml").read_text(encoding="utf-8"))["forms"]
    # These two are also ordinary words, so they count only as a whole string.
    words = {"bit", "nibble"}
    names = "|".join(set(forms) - words - {"egg"})
    pattern = re.compile(rf"""\b({names})\b|["']({"|".join(words)})["']""", re.IGNORECASE)
    named = [
        f"{path.relative_to(ROOT)} names {found[0]}"
        for path in syntax()
        for found in pattern.finditer(path.read_text(encoding="utf-8"))
    ]
    assert named == []


def test_only_the_terminal_package_knows_blessed():
    assert {part for part, _, module in imports() if module.startswith("blessed")} == {"terminal"}


def test_the_hook_needs_only_the_standard_library():
    code = f"import sys; sys.path.append({ROOT!r}); import tama.app.intake; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-I", "-S", "-c", code], text=True).split()
    assert "tama.app.intake" in loaded
    assert not {"typing", "pathlib", "msgspec"} & set(loaded)
