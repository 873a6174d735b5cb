"""rosdep installs what package.xml declares, so it must declare what the code imports."""

import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from planbridge import __version__

MANIFESTS = sorted(Path(__file__).parents[3].glob("*/package.xml"))
IMPORT = re.compile(r"^\s*(?:from|import) (\w+_(?:msgs|srvs|interfaces)|planbridge_\w+|rclpy)\b", re.MULTILINE)


@pytest.mark.parametrize("manifest", MANIFESTS, ids=lambda manifest: manifest.parent.name)
def test_package_xml_declares_the_ros_packages_that_the_code_imports(manifest):
    name = manifest.parent.name
    imported = {found for file in manifest.parent.glob(f"{name}/**/*.py") for found in IMPORT.findall(file.read_text())}
    declared = {element.text for element in ElementTree.parse(manifest).iter("exec_depend")}
    assert imported - {name} <= declared, f"add an <exec_depend> to {manifest}"


def test_every_package_has_the_one_version(repository):
    patterns = ("pyproject.toml", "msgs/package.xml", "src/*/package.xml", "src/*/setup.py")
    for file in (file for pattern in patterns for file in repository.glob(pattern)):
        assert re.search(r'(?:<version>|(?<!xml )version ?= ?")([\d.]+)', file.read_text())[1] == __version__, file
