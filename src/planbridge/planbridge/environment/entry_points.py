"""A checkout's packages are not installed, so what their `setup.cfg` registers is recorded in the cache."""

from configparser import ConfigParser
from pathlib import Path

from planbridge import __version__
from planbridge.environment.cache import CacheEntry, digest, setup_lock

SECTION = "options.entry_points"


def recorded_entry_points(packages: list[Path]) -> Path:
    """A folder for PYTHONPATH, in which `importlib.metadata` finds them."""
    listings = {package.name: listing for package in packages if (listing := _listing(package))}
    entry = CacheEntry(f"entry-points-{digest(__version__, listings)}")
    if not entry.ready:
        with setup_lock():
            if not entry.ready:
                _record(entry, listings)
    return entry.path


def _listing(package: Path) -> str:
    config = ConfigParser(interpolation=None)
    config.read(package / "setup.cfg")
    groups = config.items(SECTION) if config.has_section(SECTION) else []
    return "".join(f"[{group}]\n{points.strip()}\n" for group, points in groups)


def _record(entry: CacheEntry, listings: dict[str, str]) -> None:
    with entry.making():
        for name, listing in listings.items():
            record = entry.path / f"{name}-{__version__}.dist-info"
            record.mkdir()
            (record / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: {__version__}\n")
            (record / "entry_points.txt").write_text(listing)
