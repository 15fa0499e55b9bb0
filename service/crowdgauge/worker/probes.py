"""/healthz and /readyz of a worker, for a container's health check or Kubernetes's probes."""

import socket
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from crowdgauge.errors import CrowdgaugeError

# For each path, what gives the fault, if there is one.
type Faults = Mapping[str, Callable[[], str | None]]


@contextmanager
def probes(host: str, port: int, faults: Faults) -> Iterator[None]:
    """Answer each path with 200, or with 503 and its fault. On a thread, as the loop may hang."""

    class Handler(BaseHTTPRequestHandler):
        timeout = 5

        def do_GET(self) -> None:
            known = self.path in faults
            fault = faults[self.path]() if known else f"ask for {' or '.join(faults)}"
            self.send_response(404 if not known else 503 if fault else 200)
            self.send_header("Content-Type", "text/plain; charset=utf-8")
            self.end_headers()
            self.wfile.write(f"{fault or 'ok'}\n".encode())

        def log_message(self, *_: object, **__: object) -> None:
            pass

    class Server(ThreadingHTTPServer):
        address_family = socket.AF_INET6 if ":" in host else socket.AF_INET

    try:
        server = Server((host, port), Handler)
    except OSError as error:
        raise CrowdgaugeError(
            f"cannot listen on {host} port {port}: {error.strerror}; "
            "choose another --health-host or --health-port"
        ) from None
    with server:
        threading.Thread(target=server.serve_forever, name="probes", daemon=True).start()
        try:
            yield
        finally:
            server.shutdown()
