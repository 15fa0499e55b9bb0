"""The Kubernetes manifests' Redis and Sentinel, with a loopback address for each pod."""

import os
import shutil
import subprocess
import sys
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
import redis
from redis.backoff import NoBackoff
from redis.retry import Retry
from ruamel.yaml import YAML
from tests.rig.processes import Process, wait_for
from tests.rig.service import Service

FILES = Path(__file__).parents[2] / "deploy/kubernetes"
SCRIPT, PASSWORD = FILES / "start-redis.sh", "0123456789abcdef"
NAMES = [f"crowdgauge-redis-{number}" for number in range(3)]
SERVER = shutil.which("redis-server")

pytestmark = pytest.mark.skipif(
    sys.platform != "linux" or not SERVER, reason="needs Redis, and all of 127.0.0.0/8"
)


class Pods(ExitStack):
    def __init__(self, folder):
        super().__init__()
        self.folder, self.running = folder, {}
        # In the place of the cluster's DNS.
        (getent := folder / "getent").write_text(f'#!/bin/sh\ncat "{folder}/$2.address"\n')
        getent.chmod(0o700)
        self.make_services(first=1)

    def make_services(self, first):
        network = f"127.77.{os.getpid() % 256}"
        self.addresses = {name: f"{network}.{n}" for n, name in enumerate(NAMES, first)}
        for name, address in self.addresses.items():
            (self.folder / f"{name}.address").write_text(f"{address} STREAM\n")

    def env(self, name):
        return {
            "PATH": f"{self.folder}:{os.environ['PATH']}:{Path(SERVER).resolve().parent}",
            "MEMBERS": " ".join(NAMES),
            "POD_NAME": name,
            "POD_IP": self.addresses[name],
            "REDISCLI_AUTH": PASSWORD,
            "MAXMEMORY": "100mb",
        }

    def start(self, *names):
        for name in names:
            (disk := self.folder / name).mkdir(exist_ok=True)
            self.running[name] = [
                self.enter_context(Process("bash", SCRIPT, role, env=self.env(name), cwd=disk))
                for role in ("sentinel", "redis")
            ]

    def kill(self, *names):
        for name in names:
            for each in self.running.pop(name):
                each.kill()

    def client(self, name, port=6379):
        return redis.Redis(
            self.addresses[name], port, password=PASSWORD, retry=Retry(NoBackoff(), 0)
        )

    def settled(self):
        """Give the master's name, once all that run are ready and agree."""

        def master():
            with suppress(redis.RedisError, ValueError):
                [address] = {
                    self.client(name, 26379).sentinel_master("crowdgauge")["ip"]
                    for name in self.running
                }
                [name] = [each for each in self.running if self.addresses[each] == address]
                replicas = self.client(name).info("replication")["connected_slaves"]
                return replicas == len(self.running) - 1 and all(map(ready, self.running)) and name

        def ready(name):
            return subprocess.call(["bash", SCRIPT, "ready"], env=self.env(name)) == 0

        def logs():
            return "\n".join(each.output for pod in self.running.values() for each in pod)

        return wait_for(master, 120, 0.5, explain=logs)

    @property
    def url(self):
        pod = next(YAML().load_all(FILES / "worker.yaml"))["spec"]["template"]["spec"]
        env = {each["name"]: each.get("value") for each in pod["containers"][0]["env"]}
        url = env["CROWDGAUGE_REDIS_URL"].replace("$(REDIS_PASSWORD)", PASSWORD)
        for name, address in self.addresses.items():
            url = url.replace(name, address)
        return url


def test_nothing_is_lost_when_pods_die(tmp_path):
    def write(key):
        """Give the master that took it, once each replica has it too."""
        name, others = pods.settled(), len(pods.running) - 1

        def is_written():
            with suppress(redis.RedisError):
                both = pods.client(name).pipeline(transaction=False)
                return both.set(key, 1).wait(others, 1000).execute()[1] == others

        wait_for(is_written)
        return name

    with Pods(tmp_path) as pods:
        pods.start(*NAMES)
        first = write("at the start")

        # The master is back before it is missed, with a new disk.
        pods.kill(first)
        shutil.rmtree(tmp_path / first)
        pods.start(first)
        second = write("after a lost disk")
        assert second != first

        pods.kill(second)
        third = write("while one is down")

        # The pod that was down wakes believing that it is the master.
        pods.kill(*list(pods.running))
        pods.make_services(first=11)
        pods.start(second, *(each for each in NAMES if each != second))
        assert write("after all were made again") == third

        assert [pods.client(name).dbsize() for name in NAMES] == [4, 4, 4]
        with Service("--redis-url", pods.url, command="api") as api:
            assert api.make_token()["role"] == "viewer"
