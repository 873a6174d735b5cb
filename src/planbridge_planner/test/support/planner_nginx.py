"""A real nginx in front of planners."""

import asyncio
import socket
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from planner_postgres import program

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {{}}
http {{
    access_log off;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
    upstream planners {{ {servers} }}
    server {{
        listen 127.0.0.1:{port};
        location = /keepalive {{
            proxy_pass http://{target};
            proxy_http_version 1.1;
            proxy_set_header Upgrade $http_upgrade;
            proxy_set_header Connection upgrade;
            proxy_next_upstream error timeout http_503;
        }}
    }}
}}
"""


@asynccontextmanager
async def nginx(folder, planners, target="planners"):
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # All but the first are spares, so that the test knows which planner has the robot.
    servers = [f"server {urlsplit(it.url).netloc} {'backup' if n else ''};" for n, it in enumerate(planners)]
    (folder / "nginx.conf").write_text(NGINX.format(servers=" ".join(servers), port=port, target=target))
    process = await asyncio.create_subprocess_exec(program("nginx", "/usr/sbin"), "-p", folder, "-c", "nginx.conf")
    try:
        while not (folder / "nginx.pid").exists():  # written once it listens
            assert process.returncode is None
            await asyncio.sleep(0.01)
        yield f"ws://127.0.0.1:{port}/keepalive"
    finally:
        process.terminate()
        await process.wait()
