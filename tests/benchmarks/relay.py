"""A slow link between two ports of 127.0.0.1."""

import socket
import threading
import time
from contextlib import contextmanager, suppress
from queue import SimpleQueue

PACKET = 1400


@contextmanager
def relay(server_port, bytes_a_second, round_trip):
    """Gives a port that leads to the server, for one connection."""
    with socket.create_server(("127.0.0.1", 0)) as listener:

        def connect():
            client, server = listener.accept()[0], socket.create_connection(("127.0.0.1", server_port))
            for source, sink in ((client, server), (server, client)):
                sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                packets = SimpleQueue()
                _start(_take, source, packets, bytes_a_second, round_trip / 2)
                _start(_deliver, packets, sink)

        _start(connect)
        yield listener.getsockname()[1]


def _start(work, *arguments):
    threading.Thread(target=work, args=arguments, daemon=True).start()


def _take(source, packets, bytes_a_second, latency):
    """Its queue has no limit, like the buffers of a real path: only SSH's own window holds the sender back."""
    free_at = 0.0
    with suppress(OSError):
        while packet := source.recv(PACKET):
            free_at = max(free_at, time.monotonic()) + len(packet) / bytes_a_second
            packets.put((free_at + latency, packet))
    packets.put((0, b""))


def _deliver(packets, sink):
    with sink, suppress(OSError):
        while (entry := packets.get())[1]:
            time.sleep(max(entry[0] - time.monotonic(), 0))
            sink.sendall(entry[1])
        sink.shutdown(socket.SHUT_RDWR)
