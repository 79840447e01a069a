"""The shipped nginx example, with only its ports and paths changed."""

import socket
import ssl
import subprocess
from pathlib import Path

from tests.servers.services import Service, _program, free_port

EXAMPLE = Path(__file__).parents[2] / "deploy" / "nginx"


class Nginx(Service):
    def __init__(self, upstream_port):
        super().__init__()
        self.upstream_port, self.plain_port = upstream_port, free_port()
        self.url = f"https://127.0.0.1:{self.port}"

    def prepare(self):
        # Started by root, its workers run as nobody.
        self.folder.chmod(0o755)
        self_signed = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1 "
            "-keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(self_signed.split(), cwd=self.folder, check=True, capture_output=True)
        self.tls = ssl.create_default_context(cafile=self.folder / "fullchain.pem")
        # The threaded websockets client now and then hangs on TLS 1.3's session tickets.
        self.tls.maximum_version = ssl.TLSVersion.TLSv1_2
        text = "".join(path.read_text() for path in sorted(EXAMPLE.glob("*.conf")))
        for shipped, here in {
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "127.0.0.1:8000": f"127.0.0.1:{self.upstream_port}",
            "/etc/nginx/tls": str(self.folder),
            "/var/log/nginx": str(self.folder),
        }.items():
            assert shipped in text
            text = text.replace(shipped, here)
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        (self.folder / "nginx.conf").write_text(
            f"daemon off; pid pid; events {{}} http {{ {scratch}\n{text} }}"
        )

    def command(self):
        return [_program("nginx", "/usr/sbin"), "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]

    def ping(self):
        socket.create_connection(("127.0.0.1", self.port)).close()

    def logs(self):
        return "".join(path.read_text() for path in self.folder.glob("*.log"))
