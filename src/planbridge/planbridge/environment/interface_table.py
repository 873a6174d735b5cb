"""Source packages for the Nav2, MoveIt and other interfaces that we use, written from a table of their fields."""

import json
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

TABLE = Path(__file__).with_name("interfaces.json")
SECTIONS = {"msg": ["message"], "srv": ["request", "response"], "action": ["goal", "result", "feedback"]}


@dataclass(frozen=True)
class SourcePackage:
    """An interface package to build: the text of each file by its relative path, and the packages it needs."""

    name: str
    files: dict[str, str]
    dependencies: list[str]


def table_packages() -> list[SourcePackage]:
    """Every package of the table, each after those that it depends on."""
    definitions: dict[str, dict[str, str]] = defaultdict(dict)
    uses: dict[str, set[str]] = defaultdict(set)
    for full_name, interface in json.loads(TABLE.read_text())["types"].items():
        package, kind, name = full_name.split("/")
        sections = [interface[section] for section in SECTIONS[kind]]
        definitions[package][f"{kind}/{name}.{kind}"] = "---\n".join(map(_section_text, sections))
        types = [field[0] for section in sections for field in section.get("fields", [])]
        uses[package] |= {type_name.split("/")[0] for type_name in types if "/" in type_name} - {package}
    order = sorted(definitions, key=lambda package: len(uses[package] & definitions.keys()))
    return [_package(name, definitions[name], sorted(uses[name])) for name in order]


def _section_text(section: dict[str, Any]) -> str:
    lines = [f"{type_name} {name}={json.dumps(value)}" for type_name, name, value in section.get("constants", [])]
    lines += [" ".join([*field[:2], *map(json.dumps, field[2:])]) for field in section.get("fields", [])]
    return "".join(f"{line}\n" for line in lines)


def _package(name: str, definitions: dict[str, str], dependencies: list[str]) -> SourcePackage:
    manifest = f"""<package format="3">
  <name>{name}</name>
  <version>0.0.0</version>
  <description>The part of {name} that planbridge uses.</description>
  <maintainer email="maintainers@planbridge.invalid">The planbridge project</maintainer>
  <license>Apache-2.0</license>
  <buildtool_depend>rosidl_default_generators</buildtool_depend>
  {"".join(f"<depend>{dependency}</depend>" for dependency in ["action_msgs", *dependencies])}
  <member_of_group>rosidl_interface_packages</member_of_group>
  <export><build_type>ament_cmake</build_type></export>
</package>
"""
    cmake = f"""cmake_minimum_required(VERSION 3.16)
project({name})
foreach(package ament_cmake rosidl_default_generators {" ".join(dependencies)})
  find_package(${{package}} REQUIRED)
endforeach()
rosidl_generate_interfaces({name} {" ".join(definitions)} DEPENDENCIES {" ".join(dependencies)})
ament_export_dependencies(rosidl_default_runtime)
ament_package()
"""
    return SourcePackage(name, {**definitions, "package.xml": manifest, "CMakeLists.txt": cmake}, dependencies)
