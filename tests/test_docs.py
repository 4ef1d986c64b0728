"""The examples and links of the README and the manual, and the models' notice."""

import re
import shutil

import pytest
from helpers import ROOT
from shell_lines import check_options, run_in_shell

from textaccess.models.lookup import EMBEDDED, embedded_names
from textaccess.models.manifest import read_manifest

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def transcript(page):
    return re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", "".join(blocks(page, "console")), re.MULTILINE)


@pytest.mark.parametrize(("command", "shown"), transcript(PAGES[0]), ids=[line for line, _ in transcript(PAGES[0])])
def test_the_readme_shows_real_output(command, shown, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    done = run_in_shell(command, tmp_path, pipefail=False)
    assert (done.stdout, done.stderr) == (shown, "")


def test_the_python_examples_run(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    for example in blocks(ROOT / "docs/python.md", "python"):
        exec(example, {})
    assert "PERSON@1 flew to GPE@1." in capsys.readouterr().out


def test_the_shell_examples_fit_the_commands_options():
    lines = [line for page in PAGES for line in "".join(blocks(page, "sh")).replace("\\\n", "").splitlines()]
    assert sum(check_options(line) for line in lines if re.search(r"\bta ", line)) > 10


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text("utf-8"), flags=re.DOTALL)
    for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_notice_gives_the_terms_of_every_embedded_model():
    sections = {part.split()[0]: part for part in re.split(r"\n\n(?=.+\n---)", (ROOT / "NOTICE").read_text("utf-8"))}
    for name in embedded_names():
        is_restricted = "non-commercial" in read_manifest(EMBEDDED / name).licence.lower()
        assert ("non-commercial" in sections[name]) == is_restricted, name
