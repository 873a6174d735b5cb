"""The tree keeps to CONTRIBUTING.md's rules on names and places."""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[4]
PACKAGES = [manifest.parent / manifest.parent.name for manifest in sorted(ROOT.glob("src/*/package.xml"))]
# The Python client's users know these by the names that the bridge's and the scene's classes have too.
CLIENTS_NAMES = {("planbridge/api/views.py", "Scene"), ("planbridge/api/views.py", "Skill")}
ACROSS_MODULES = {"integration", "project", "simulated_sensors"}


def test_no_two_public_classes_share_a_name():
    files_of = defaultdict(list)
    for package in PACKAGES:
        for file in package.rglob("*.py"):
            path = file.relative_to(package.parent).as_posix()
            for name in re.findall(r"(?m)^class ([A-Za-z]\w*)", file.read_text("utf-8")):
                files_of[name] += [] if (path, name) in CLIENTS_NAMES else [path]
    assert files_of["Scene"] == ["planbridge_scene/scene.py"]
    assert {name: files for name, files in files_of.items() if len(files) > 1} == {}


def test_a_test_file_lies_where_the_module_or_the_folder_that_it_covers_does():
    strays = []
    for package in PACKAGES:
        tests = package.with_name("test")
        for file in tests.rglob("test_*.py"):
            path = file.relative_to(tests)
            covered = package / path.with_name(file.stem.removeprefix("test_"))
            if not (path.parts[0] in ACROSS_MODULES or covered.is_dir() or covered.with_suffix(".py").exists()):
                strays.append(str(file.relative_to(ROOT)))
    assert strays == []


def test_the_import_contracts_see_every_package():
    roots = re.search(r"(?m)^root_packages = (.*)", (ROOT / "pyproject.toml").read_text())[1]
    assert [package.name for package in PACKAGES if f'"{package.name}"' not in roots] == []
