"""Real PostgreSQL, Redis and Neo4j, on free ports of loopback, with their data in temporary folders.

`.ci/install-servers` installs them. Each is a context manager with a `url`, and can be killed and started
again on the same port and data.
"""

import os
import secrets
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import neo4j
import psutil
import psycopg
import redis

NEO4J_JARS = Path(os.environ.get("NEO4J_JARS", Path.home() / ".cache" / "wenban" / "neo4j"))


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_until(condition, seconds=120, every=0.1):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"Still not so after {seconds} s")
        time.sleep(every)
    return result


def signal_tree(pid, number):
    with suppress(psutil.NoSuchProcess):
        parent = psutil.Process(pid)
        for process in [parent, *parent.children(recursive=True)]:
            with suppress(psutil.NoSuchProcess):
                process.send_signal(number)


def _program(name, *folders):
    path = os.pathsep.join([*map(str, folders), os.environ["PATH"]])
    if not (found := shutil.which(name, path=path)):
        raise FileNotFoundError(f"{name} is not installed; .ci/install-servers installs it")
    return found


class Service:
    user = None

    def __init__(self, under=None):
        self.folder = Path(tempfile.mkdtemp(prefix="wenban-service-", dir=under))
        self.port, self.password, self.process = free_port(), secrets.token_hex(8), None

    def __enter__(self):
        try:
            self.prepare()
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *error):
        self.kill()
        shutil.rmtree(self.folder, ignore_errors=True)

    def prepare(self):
        pass

    def start(self):
        with tempfile.TemporaryFile("w+") as log:
            self.process = subprocess.Popen(
                self.command(), cwd=self.folder, stdout=log, stderr=log, user=self.user
            )
            wait_until(lambda: self.process.poll() is not None or self._answers(), every=0.2)
            if self.process.poll() is not None:
                log.seek(0)
                raise RuntimeError(f"{type(self).__name__} did not start:\n{log.read()}")

    def _answers(self):
        with suppress(Exception):
            self.ping()
            return True

    def kill(self):
        """As a crash would: nothing gets the time to tidy up."""
        if self.process and self.process.poll() is None:
            signal_tree(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def freeze(self):
        signal_tree(self.process.pid, signal.SIGSTOP)

    def thaw(self):
        signal_tree(self.process.pid, signal.SIGCONT)


class Postgres(Service):
    # It refuses to run as root.
    user = "nobody" if os.geteuid() == 0 else None

    @property
    def url(self):
        return self._url("postgres")

    def _url(self, database):
        return f"postgresql://wenban:{self.password}@127.0.0.1:{self.port}/{database}"

    def _program(self, name):
        return _program(name, *sorted(Path("/usr/lib/postgresql").glob("*/bin"), reverse=True))

    def prepare(self):
        (self.folder / "password").write_text(self.password)
        if self.user:
            shutil.chown(self.folder, self.user)
        options = "-D data -U wenban --pwfile password -A scram-sha-256 -E UTF8 --locale C.UTF-8 --no-sync"
        command = [self._program("initdb"), *options.split()]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL)

    def command(self):
        return [self._program("postgres"), "-D", "data", "-h", "127.0.0.1", "-p", str(self.port), "-k", ""]

    def start(self):
        # After a kill its old processes may linger unreaped, and it would take them for a running server.
        (self.folder / "data" / "postmaster.pid").unlink(missing_ok=True)
        super().start()

    def ping(self):
        psycopg.connect(self.url).close()

    def __exit__(self, *error):
        # Only so does it give back its shared memory.
        if self.process and self.process.poll() is None:
            self.thaw()
            self.process.send_signal(signal.SIGQUIT)
            self.process.wait()
        super().__exit__()

    def new_database(self):
        """The address of an empty one."""
        name = f"office_{secrets.token_hex(4)}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self._url(name)


class Redis(Service):
    @property
    def url(self):
        return f"redis://:{self.password}@127.0.0.1:{self.port}/0"

    def command(self):
        options = f"--bind 127.0.0.1 --port {self.port} --requirepass {self.password}"
        return [_program("redis-server"), *options.split(), "--save", ""]

    def ping(self):
        with redis.Redis.from_url(self.url) as client:
            client.ping()


class Neo4j(Service):
    @property
    def url(self):
        return f"bolt://neo4j:{self.password}@127.0.0.1:{self.port}"

    def prepare(self):
        if not any(NEO4J_JARS.glob("neo4j-*.jar")):
            raise FileNotFoundError(f"Neo4j is not in {NEO4J_JARS}; .ci/install-servers puts it there")
        settings = {
            "server.bolt.enabled": "true",
            "server.bolt.listen_address": f"127.0.0.1:{self.port}",
            "server.http.enabled": "false",
            "server.memory.pagecache.size": "128m",
            "db.tx_log.preallocate": "false",
            "dbms.usage_report.enabled": "false",
        }
        (self.folder / "neo4j.conf").write_text(
            "".join(f"{name}={value}\n" for name, value in settings.items())
        )

    def command(self):
        # The optimising compiler would take one of two cores for longer than a test runs.
        java = [_program("java"), "-Xmx512m", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"]
        folders = [f"--home-dir={self.folder}", f"--config-dir={self.folder}", "--console-mode"]
        return [*java, "-cp", f"{NEO4J_JARS}/*", "org.neo4j.server.CommunityEntryPoint", *folders]

    def ping(self):
        try:
            self._run(self.password, "neo4j", "RETURN 1")
        except neo4j.exceptions.AuthError:
            self._run("neo4j", "system", f"ALTER CURRENT USER SET PASSWORD FROM 'neo4j' TO '{self.password}'")
            raise

    def _run(self, password, database, cypher):
        with (
            neo4j.GraphDatabase.driver(f"bolt://127.0.0.1:{self.port}", auth=("neo4j", password)) as driver,
            driver.session(database=database) as session,
        ):
            session.run(cypher).consume()
