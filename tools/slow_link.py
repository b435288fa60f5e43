"""A proxy on this machine that makes a local server seem far away, as Binder's is."""

import asyncio
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from urllib.parse import urlsplit

BYTES_PER_SECOND = 10e6 / 8  # 10 Mbit/s
PACKET = 16_384  # bytes, at most


@dataclass
class Link:
    """Change the fields at any time. With no round trip, there is no limit on speed either."""

    address: str = ""
    round_trip: float = 0.0  # seconds that are added
    is_stalled: bool = False  # nothing is delivered, or lost, while this is set


@contextmanager
def slow_link(address: str) -> Iterator[Link]:
    """Serve the port of `address`, on this machine, at the link's own address."""
    link, port = Link(), urlsplit(address).port
    started: Future[tuple[asyncio.AbstractEventLoop, asyncio.Event]] = Future()

    async def connect(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection("127.0.0.1", port)
            await asyncio.gather(_carry(reader, far_writer, link), _carry(far_reader, writer, link))
        writer.close()

    async def serve() -> None:
        server, stop = await asyncio.start_server(connect, "127.0.0.1", 0), asyncio.Event()
        link.address = f"http://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        started.set_result((asyncio.get_running_loop(), stop))
        await stop.wait()
        server.close()

    thread = threading.Thread(target=lambda: asyncio.run(serve()), daemon=True)
    thread.start()
    loop, stop = started.result(timeout=60)
    try:
        yield link
    finally:
        loop.call_soon_threadsafe(stop.set)
        thread.join()


async def _carry(reader: asyncio.StreamReader, writer: asyncio.StreamWriter, link: Link) -> None:
    """One direction of one connection. Packets queue for the wire, and then travel."""
    travelling: asyncio.Queue[tuple[float, bytes]] = asyncio.Queue()

    async def send() -> None:
        wire_is_free = 0.0
        with suppress(OSError):
            while packet := await reader.read(PACKET):
                sending = len(packet) / BYTES_PER_SECOND if link.round_trip else 0
                wire_is_free = max(wire_is_free, time.monotonic()) + sending
                travelling.put_nowait((wire_is_free + link.round_trip / 2, packet))
        travelling.put_nowait((0, b""))

    async def deliver() -> None:
        while True:
            arrival, packet = await travelling.get()
            if not packet:
                return
            await asyncio.sleep(arrival - time.monotonic())
            while link.is_stalled:
                await asyncio.sleep(0.01)
            writer.write(packet)
            await writer.drain()

    try:
        await asyncio.gather(send(), deliver())
    finally:
        writer.close()
