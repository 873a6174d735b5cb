"""The interfaces generated from the table are the upstream ones, on the wire."""

import importlib
import json
import os
from pathlib import Path

import pytest
from rclpy.serialization import deserialize_message, serialize_message

from planbridge.environment.cache import cache_root
from planbridge.environment.interface_table import SECTIONS, TABLE, table_packages

TYPES = json.loads(TABLE.read_text())["types"]


def generated_prefix(package):
    prefix = Path(importlib.import_module(package).__file__).parents[4]
    if not prefix.is_relative_to(cache_root()):
        pytest.skip(f"{package} is the sourced ROS's own")
    return prefix


@pytest.mark.parametrize("name", TYPES)
def test_generated_type_has_the_upstream_hash_and_serialises(name):
    package, kind, short_name = name.split("/")
    description = generated_prefix(package) / f"share/{name}.json"
    if os.environ["ROS_DISTRO"] == "humble":
        pytest.skip("Humble has no type hashes")
    hashes = {row["type_name"]: row["hash_string"] for row in json.loads(description.read_text())["type_hashes"]}
    assert hashes[name] == TYPES[name]["hash"]

    interface = getattr(importlib.import_module(f"{package}.{kind}"), short_name)
    for section in SECTIONS[kind]:
        message = interface if kind == "msg" else getattr(interface, section.title())
        assert deserialize_message(serialize_message(message()), message) == message()
        for _, constant, value in TYPES[name][section].get("constants", []):
            assert getattr(message, constant) in (value, bytes([value % 256]))


def test_each_package_is_built_after_those_it_uses():
    packages = table_packages()
    for index, package in enumerate(packages):
        assert not {later.name for later in packages[index:]} & set(package.dependencies)


@pytest.mark.ci
def test_our_table_holds_the_reference_table(shared):
    reference = json.loads((shared / "data/interfaces.json").read_text())["types"]
    assert {name: TYPES.get(name) for name in reference} == reference
