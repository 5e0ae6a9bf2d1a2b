"""What docs/architecture.md says of the layout."""

import ast
import re
import tomllib
from importlib import import_module

import pytest
from support import ROOT

from casino_ref.vocabulary.codes import Code

SOURCE = ROOT / "casino_ref"
# Each may import only those before it.
LAYERS = [
    *("errors", "wording", "vocabulary", "engine", "faults", "notation", "rulebook", "referee"),
    *("game", "tournament", "report", "live", "editor", "api", "cli"),
]
MODULES = {
    path.relative_to(SOURCE).with_suffix("").as_posix(): ast.parse(path.read_text("utf-8"))
    for path in SOURCE.rglob("*.py")
    if path.parent != SOURCE or not path.name.startswith("__")
}


def layer_of(module):
    return module.split("/")[0]


def imports_of(module):
    """The layers that it imports from, anywhere in the file."""
    names = set()
    for node in ast.walk(MODULES[module]):
        if isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            names |= {f"{node.module}.{each.name}" for each in node.names}
        elif isinstance(node, ast.Import):
            names |= {each.name for each in node.names}
    return {name.split(".")[1] for name in names if name.startswith("casino_ref.")} - {
        "__version__"
    }


@pytest.mark.parametrize("layer", sorted(set(map(layer_of, MODULES))))
def test_imports_point_one_way(layer):
    allowed = set(LAYERS[: LAYERS.index(layer) + 1])
    found = {name: imports_of(name) - allowed for name in MODULES if layer_of(name) == layer}
    assert {name: wrong for name, wrong in found.items() if wrong} == {}


def test_the_notation_asks_the_rules_only_where_a_json_deal_falls():
    asking = [
        name for name in MODULES if layer_of(name) == "notation" and "engine" in imports_of(name)
    ]
    assert asking == ["notation/json/deals"]


def test_the_engine_has_no_words():
    assert not any("wording" in imports_of(name) for name in MODULES if layer_of(name) == "engine")


def test_faults_are_worded_in_one_package():
    wording = {
        layer_of(name)
        for name, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("Fault", "worded")
    }
    assert wording == {"faults"}


def test_a_code_is_spelled_only_in_its_enum():
    hyphenated = {code for code in Code if "-" in code}
    switches = {
        "must-capture",
        "trail-with-build",
        "face-capture",
    }  # named after the fault that they govern
    spelling = {
        name
        for name, tree in MODULES.items()
        for node in ast.walk(tree)
        if isinstance(node, ast.Constant) and node.value in hyphenated - switches
    }
    assert spelling == {"vocabulary/codes"}


def test_the_page_names_every_layer_and_no_file_that_is_gone():
    page = (ROOT / "docs" / "architecture.md").read_text("utf-8")
    assert [layer for layer in LAYERS if not re.search(rf"`{layer}(/|\.py)`", page)] == []
    files = re.findall(r"`([a-z_]+/[a-z_/]+\.(?:py|toml))`", page)
    assert len(files) > 10
    assert [
        file for file in files if not (SOURCE / file).exists() and not (ROOT / file).exists()
    ] == []


def test_every_package_is_installed():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"][
        "packages"
    ]
    found = {".".join(path.parent.relative_to(ROOT).parts) for path in SOURCE.rglob("*.py")}
    assert found - set(listed) == set()


def compiled_modules():
    source = ast.parse((ROOT / "setup.py").read_text("utf-8"))
    patterns = next(ast.literal_eval(it.value) for it in source.body if isinstance(it, ast.Assign))
    found = [sorted(SOURCE.glob(pattern)) for pattern in patterns]
    assert all(found)
    paths = (path.relative_to(ROOT).with_suffix("") for paths in found for path in paths)
    return [import_module(".".join(path.parts)) for path in paths]


def test_no_compiled_module_defines_an_exception():
    """mypyc gives such a class one slot for two purposes, and the collector then crashes."""
    assert [
        each
        for module in compiled_modules()
        for each in vars(module).values()
        if isinstance(each, type) and issubclass(each, Exception)
        if each.__module__ == module.__name__
    ] == []
