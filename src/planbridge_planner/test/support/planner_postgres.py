"""A real PostgreSQL server of the test's own, reached through a socket in its folder."""

import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path


def program(name, *folders):
    found = shutil.which(name, path=os.pathsep.join([os.environ["PATH"], *map(str, folders)]))
    assert found, f"{name} is needed: sudo apt install postgresql nginx-light"
    return found


class Postgres:
    def __init__(self, folder):
        self.folder, self.data = folder, Path(folder, "data")
        self.url = f"postgresql://planner@/postgres?host={folder}"
        self.user = "nobody" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
        if self.user:
            shutil.chown(folder, self.user)
        self.run("initdb", "--no-sync", "-U", "planner", "-A", "trust", "-E", "UTF8", "--locale", "C")

    @property
    def pid(self):
        return int((self.data / "postmaster.pid").read_text().split()[0])

    def run(self, name, *arguments):
        command = [program(name, *Path("/usr/lib/postgresql").glob("*/bin")), "-D", self.data, *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def control(self, action, *options):
        self.run(
            "pg_ctl",
            "-w",
            "-l",
            f"{self.folder}/log",
            "-o",
            f"-k {self.folder} -c listen_addresses= -F",
            *options,
            action,
        )


@contextmanager
def running_postgres():
    with tempfile.TemporaryDirectory() as folder:
        server = Postgres(folder)
        server.control("start")
        try:
            yield server
        finally:
            server.control("stop")
