"""A proxy on loopback. It forwards only its prefix, as JupyterHub does, and can be cut like a network."""

import re
import select
import socket
import socketserver
import threading
from contextlib import contextmanager, suppress
from types import SimpleNamespace


@contextmanager
def proxying(server, prefix=""):
    """Set `state` to "cut" to drop every connection, or to "silent" to swallow all traffic without a word."""
    proxy = SimpleNamespace(state="up", host="127.0.0.1", log=server.log, strays=[])

    class Relay(socketserver.BaseRequestHandler):
        def handle(self):
            with suppress(OSError):
                head = self.request.recv(65536)
                if not head or proxy.state != "up":
                    return
                method, path, rest = head.split(b" ", 2)
                if not path.startswith(f"{prefix}/".encode()):
                    proxy.strays.append(path.decode())
                    self.request.sendall(b"HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n")
                    return
                # One request a connection, so that each one's path passes through here.
                rest = re.sub(rb"(?i)connection: keep-alive\r", b"Connection: close\r", rest, count=1)
                with socket.create_connection((server.host, server.port)) as upstream:
                    upstream.sendall(b" ".join((method, path[len(prefix) :], rest)))
                    self.relay({self.request: upstream, upstream: self.request})

        def relay(self, partners):
            has_lost_data = False
            while proxy.state != "cut":
                for end in select.select(list(partners), [], [], 0.02)[0]:
                    if not (data := end.recv(1 << 20)):
                        return
                    has_lost_data |= proxy.state == "silent"
                    if not has_lost_data:
                        partners[end].sendall(data)
                if has_lost_data and proxy.state == "up":
                    return

    class Listener(socketserver.ThreadingTCPServer):
        request_queue_size, daemon_threads = 256, True

    with Listener((proxy.host, 0), Relay) as listener:
        proxy.port = listener.server_address[1]
        proxy.url = f"http://{proxy.host}:{proxy.port}{prefix}"
        threading.Thread(target=listener.serve_forever, daemon=True).start()
        try:
            yield proxy
        finally:
            proxy.state = "cut"
            listener.shutdown()
