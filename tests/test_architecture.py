"""Imports point one way. `.ci/run` and `make test` both hold the code to it."""

import ast
import subprocess
import sys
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
    {"signals", "base", "root", "__init__"},
    {"text"},
]
"""A part may import those on the lines below its own."""

LAYER_OF = {part: depth for depth, parts in enumerate(LAYERS) for part in parts}
PACKAGE = Path(ROOT, "tama")


def imports():
    """Each (part, file, imported module), wherever in the file the import stands."""
    for path in PACKAGE.rglob("*.py"):
        part = path.relative_to(PACKAGE).parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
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


def test_only_the_terminal_package_knows_blessed():
    assert {part for part, _, module in imports() if module.startswith("blessed")} == {"terminal"}


def test_the_hook_needs_only_the_standard_library():
    code = f"import sys; sys.path.append({ROOT!r}); import tama.app.intake; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-I", "-S", "-c", code], text=True).split()
    assert "tama.app.intake" in loaded
    assert not {"typing", "pathlib", "msgspec"} & set(loaded)
