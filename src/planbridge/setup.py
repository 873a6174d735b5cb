from pathlib import Path

from setuptools import find_packages, setup

NAME = "planbridge"
SHARE = Path(NAME, "share")
shared_files = [
    file for folder in ("config", "launch") for file in (SHARE / folder).rglob("*.*") if file.suffix != ".pyc"
]

setup(
    name=NAME,
    version="0.1.0",
    packages=find_packages(include=[f"{NAME}*"]),
    package_data={"": ["*", "*/*", "*/*/*", "*/*/*/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", [f"resource/{NAME}"]),
        (f"share/{NAME}", ["package.xml"]),
        (f"lib/{NAME}", ["scripts/planbridge"]),
        *((f"share/{NAME}/{file.parent.relative_to(SHARE)}", [str(file)]) for file in shared_files),
    ],
    extras_require={"test": ["pytest"]},
)
