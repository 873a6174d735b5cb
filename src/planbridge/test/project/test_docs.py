"""The manual points at things that exist, and its generated pages are current."""

import pkgutil
import re
import runpy
import shlex
from pathlib import Path

import pytest

from planbridge.cli import make_parser
from planbridge.environment.checkout import TOOL_COMMANDS

ROOT = Path(__file__).resolve().parents[4]
PAGES = [*sorted(ROOT.glob("*.md")), *sorted(ROOT.glob("docs/**/*.md"))]
FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)
PATH = re.compile(
    r"(?<![\w/.~$-])(?:src|docs|config|launch|msgs|docker|benchmarks|evaluation|evaluation|\.ci|\.github)/[\w./-]*[\w/]"
)
COMMAND = re.compile(r"(?:^|`|\$ |ros2 run planbridge )(?:\./run|planbridge) ([a-z][^`\n]*)", re.MULTILINE)

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", FENCED.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    targets = re.findall(r"\]\(([^)\s]+)\)", FENCED.sub("", page.read_text("utf-8")))
    return [target.partition("#")[::2] for target in targets if "://" not in target]


@each_page
def test_links_lead_to_files_and_headings_that_exist(page):
    for name, anchor in links(page):
        target = page.parent / (name or page.name)
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"


@each_page
def test_paths_into_the_repository_exist(page):
    assert [path for path in PATH.findall(page.read_text("utf-8")) if not (ROOT / path).exists()] == []


@each_page
def test_python_names_exist(page):
    for name in re.findall(r"`(planbridge_[a-z]+(?:\.\w+)+)`", page.read_text("utf-8")):
        pkgutil.resolve_name(name)


def test_pages_that_the_product_names_exist():
    files = [
        file
        for pattern in ("src/*/planbridge*/**/*.py", "src/**/*.yaml", "config/**/*.yaml")
        for file in ROOT.glob(pattern)
    ]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md", file.read_text("utf-8"))}
    assert named and [name for name in named if not (ROOT / name).exists()] == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {ROOT / name for name, _ in links(ROOT / "README.md")} == {ROOT / "README.md"}


def test_commands_in_code_blocks_are_ones_that_the_command_line_takes():
    blocks = [block for page in PAGES for block in FENCED.findall(page.read_text("utf-8"))]
    lines = [line for block in blocks if block.startswith(("```sh", "```console")) for line in COMMAND.findall(block)]
    parser = make_parser()
    assert lines
    for line in lines:
        arguments = shlex.split(re.split(r" [<>|&]", line)[0], comments=True)
        if arguments[0] not in TOOL_COMMANDS:
            parser.parse_args(arguments)


@pytest.mark.parametrize("tool", ["write_commands.py", "write_ros_interface.py"])
def test_a_generated_page_is_current(tool):
    writer = runpy.run_path(str(ROOT / "src/planbridge/tools" / tool))
    assert writer["PAGE"].read_text("utf-8") == writer["page"](), f"./run exec python src/planbridge/tools/{tool}"
