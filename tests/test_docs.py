"""The README and the docs say what the program does."""

import ast
import doctest
import re
import shlex

import pytest
from support import ROOT, judged, run

from casino_ref.report.codes import explanations
from casino_ref.rulebook import parse_rules, preset, preset_names
from casino_ref.rulebook.switches import SWITCHES

PAGES = {
    path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
}
LAYERS = ["errors", "engine", "notation", "rulebook", "referee", "tournament", "report", "cli"]


def blocks(*kinds):
    pattern = rf"(?ms)^```(?:{'|'.join(kinds)})\n(.*?)^```"
    found = {path.name: re.findall(pattern, text) for path, text in PAGES.items()}
    return [pytest.param(each, id=name) for name, each in found.items() if each]


@pytest.fixture(autouse=True)
def _in_the_checkout(monkeypatch):
    monkeypatch.chdir(ROOT)


@pytest.mark.parametrize("sessions", blocks("console"))
def test_commands_print_what_is_shown(sessions):
    for example in "".join(sessions).split("$ casino-ref ")[1:]:
        command, _, shown = example.partition("\n")
        out = run(*shlex.split(command)).out
        assert doctest.OutputChecker().check_output(shown, out.rstrip() + "\n", doctest.ELLIPSIS), (
            out
        )


@pytest.mark.parametrize("sessions", blocks("pycon"))
def test_python_examples(sessions):
    test = doctest.DocTestParser().get_doctest("\n".join(sessions), {}, "docs", None, 0)
    result = doctest.DocTestRunner().run(test)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("records", blocks("casino", "json"))
def test_records_are_clean(records):
    for verdict in map(judged, records):
        assert (verdict.fault, verdict.warnings) == (None, ())


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text):
            target = (path.parent / file).resolve() if file else path
            assert target.exists(), (path, file)
            assert not anchor or f"# {anchor.replace('-', ' ')}\n" in PAGES[target].lower()


def test_every_code_switch_and_preset_is_documented():
    rules, variants = PAGES[ROOT / "docs/rules.md"], PAGES[ROOT / "docs/variants.md"]
    assert [code for code in explanations() if f"`{code}`" not in rules] == []
    assert [name for name in SWITCHES if f"`{name}`" not in variants] == []
    for name in preset_names()[1:]:
        switches = re.search(rf"\| `{name}` \| `(.*?)`", variants)[1]
        assert dict(parse_rules(switches).settings) == preset(name).settings


@pytest.mark.parametrize("layer", LAYERS[1:-1])
def test_imports_point_one_way(layer):
    modules = {
        node.module
        for path in (ROOT / "casino_ref" / layer).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("casino_ref")
    }
    assert {module.split(".")[1] for module in modules} <= set(LAYERS[: LAYERS.index(layer) + 1])
    if layer == "notation":
        engine = {module for module in modules if ".engine" in module}
        assert engine == {"casino_ref.engine.cards", "casino_ref.engine.move"}
