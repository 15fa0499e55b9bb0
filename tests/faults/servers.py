"""Redis as a fleet runs it: with a password and a disk, alone or behind Sentinels."""

import shutil
import tempfile
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import quote

import redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from tests.rig.processes import Process, free_port, listens, wait_for

PASSWORD, SENTINEL_PASSWORD = "CANARY@/#1", "CANARY&2"
LOGIN = f":{quote(PASSWORD, safe='')}@"
SERVER = shutil.which("redis-server") or "valkey-server"
# So that a limit on the size of its files is an error, as a full disk is, and not a signal.
IGNORING_XFSZ = ("sh", "-c", "trap '' XFSZ; exec \"$@\"", "sh")


class Server(Process):
    def __init__(self, settings, *options, server, password, certificate=None, host="127.0.0.1"):
        self.port, self.folder = free_port(), tempfile.TemporaryDirectory()
        lines = [f"bind 127.0.0.1 {host}" if host != "127.0.0.1" else f"bind {host}"]
        lines += [f'requirepass "{password}"', f"port {0 if certificate else self.port}"]
        tls = {}
        if certificate:
            public, key = certificate
            lines += [f"tls-port {self.port}", f"tls-cert-file {public}", f"tls-key-file {key}"]
            lines += [f"tls-ca-cert-file {public}", "tls-auth-clients no", "tls-replication yes"]
            tls = {"ssl": True, "ssl_ca_certs": public}
        (Path(self.folder.name) / "conf").write_text("\n".join([*lines, *settings]) + "\n")
        self.client = redis.Redis(
            "127.0.0.1", self.port, password=password, retry=Retry(NoBackoff(), 0), **tls
        )
        super().__init__(*IGNORING_XFSZ, server, "./conf", *options, cwd=self.folder.name)

    def start(self):
        super().start()
        wait_for(lambda: listens(self.port), explain=lambda: self.output)

    def __exit__(self, *_):
        self.kill()
        super().__exit__()
        self.folder.cleanup()


class Lone(Server):
    def __init__(self, *settings, server=SERVER, host="127.0.0.1", certificate=None):
        kept = ["appendonly yes", 'save ""', f'masterauth "{PASSWORD}"', *settings]
        kept.append("repl-diskless-sync-delay 0")
        super().__init__(kept, server=server, password=PASSWORD, certificate=certificate, host=host)
        scheme, query = (
            ("rediss", f"?ssl_ca_certs={certificate[0]}") if certificate else ("redis", "")
        )
        self.url = f"{scheme}://{LOGIN}{host}:{self.port}/0{query}"


class Watched(ExitStack):
    """A master, a replica and three Sentinels, with the settings that docs/fleet.md gives."""

    def __init__(self, server=SERVER, certificate=None):
        super().__init__()
        alike = {"server": server, "certificate": certificate}
        self.master = self.enter_context(Lone(**alike))
        self.replica = self.enter_context(Lone(f"replicaof 127.0.0.1 {self.master.port}", **alike))
        wait_for(lambda: self.master.client.wait(1, 100))
        settings = [
            f"sentinel monitor crowdgauge 127.0.0.1 {self.master.port} 2",
            f'sentinel auth-pass crowdgauge "{PASSWORD}"',
            "sentinel down-after-milliseconds crowdgauge 3000",
            "sentinel failover-timeout crowdgauge 10000",
        ]
        self.sentinels = [
            self.enter_context(Server(settings, "--sentinel", password=SENTINEL_PASSWORD, **alike))
            for _ in range(3)
        ]
        wait_for(self._know_each_other, 60)
        hosts = ",".join(f"127.0.0.1:{each.port}" for each in self.sentinels)
        query = f"sentinel_password={quote(SENTINEL_PASSWORD)}"
        query += f"&ssl_ca_certs={certificate[0]}" if certificate else ""
        self.url = f"redis{'s' * bool(certificate)}+sentinel://{LOGIN}{hosts}/crowdgauge/0?{query}"

    @property
    def client(self):
        return self.master.client

    def stall_replication(self):
        """From here on, what the master acknowledges dies with it."""
        assert self.client.publish("mark", "") == 0
        wait_for(lambda: self.client.wait(1, 100))
        self.replica.ps.suspend()
        # More than the kernel's buffers hold.
        self.client.publish("ballast", bytes(50_000_000))

    def _know_each_other(self):
        with suppress(redis.RedisError):
            states = [each.client.sentinel_master("crowdgauge") for each in self.sentinels]
            return all(e["num-other-sentinels"] == 2 and e["num-slaves"] for e in states)
