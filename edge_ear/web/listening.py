"""Sockets to serve on, and their addresses."""

import socket

from edge_ear.errors import DeviceFault


def url_of(host: str, port: int, tls: bool) -> str:
    host = socket.gethostname() if host in ("0.0.0.0", "::", "") else host
    return f"{'https' if tls else 'http'}://{f'[{host}]' if ':' in host else host}:{port}"


def listen(host: str, port: int, remedy: str) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family)
    except OSError as error:
        message = f"cannot serve on {host} port {port}: {remedy} ({error.strerror})"
        raise DeviceFault(message) from error
    # asyncio does this only for sockets that it made. Without it, each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
