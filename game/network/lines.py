"""Sockets, in a thread of their own. The battle's thread sees only `Line`s and an inbox."""

import asyncio
import logging
import queue
import socket
import ssl
import threading
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import Server, ServerConnection, serve
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from game.network.certificates import fingerprint_of, guest_context
from game.network.invitations import Invitation, NetworkError, with_port
from game.network.messages import BURST, FINAL, HELLO_SECONDS, MOST_GUEST_BYTES, MOST_HOST_BYTES

T = TypeVar("T")

MOST_LINES = 64
_CLOSE_SECONDS = 1
_MOST_UNSENT = 100_000_000  # letters, which is two whole battles
# The library would log whole messages, and one of those holds a secret.
_SILENT = logging.Logger("voidhelm.network", logging.CRITICAL + 1)


class Line:
    """One connection. Any thread may send on it or close it."""

    def __init__(self, connection: Connection) -> None:
        self._connection, self._loop = connection, asyncio.get_running_loop()
        self._outbox: asyncio.Queue[str | tuple[int, str]] = asyncio.Queue()
        self._unsent = 0
        self.room = asyncio.Semaphore(BURST)  # for its messages in the inbox

    def _in_its_thread(self, work: Callable[..., object], *arguments: object) -> None:
        with suppress(RuntimeError):  # the thread has ended
            self._loop.call_soon_threadsafe(work, *arguments)

    def send(self, text: str) -> None:
        self._in_its_thread(self._post, text)

    def close(self, reason: str = "", final: bool = False) -> None:
        """After all that has been sent so far."""
        self._in_its_thread(
            self._outbox.put_nowait, (FINAL if final else CloseCode.GOING_AWAY, reason)
        )

    def taken(self) -> None:
        self._in_its_thread(self.room.release)

    def _post(self, text: str) -> None:
        self._unsent += len(text)
        if self._unsent > _MOST_UNSENT:
            self._connection.transport.abort()
        self._outbox.put_nowait(text)

    async def write(self) -> None:
        with suppress(ConnectionClosed):
            while isinstance(item := await self._outbox.get(), str):
                await self._connection.send(item)
                self._unsent -= len(item)
            await self._connection.close(*item)


class Closed(NamedTuple):
    reason: str
    final: bool = False


class Arrival(NamedTuple):
    line: Line | None  # None if a guest could not connect
    content: str | bytes | Closed | None  # None as a guest's line opens


def _why(error: ConnectionClosed) -> Closed:
    frames = filter(None, (error.rcvd, error.sent))
    if any(it.code == CloseCode.MESSAGE_TOO_BIG for it in frames):
        return Closed("A message was too big", final=True)
    reason = "".join(filter(str.isprintable, error.rcvd.reason)) if error.rcvd else ""
    return Closed(
        reason or "The connection was lost", bool(error.rcvd and error.rcvd.code == FINAL)
    )


class Exchange:
    """The thread, and the inbox that it fills. `wake` is called from that thread."""

    def __init__(self, wake: Callable[[], None]) -> None:
        self._inbox, self._wake = queue.SimpleQueue[Arrival](), wake
        self._loop, self._lines = asyncio.new_event_loop(), set[Line]()
        self._loop.set_exception_handler(
            lambda *_: None
        )  # it would log each stranger's failed handshake
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        self._server: Server | None = None

    def _run(self, work: Coroutine[Any, Any, T]) -> T:
        return asyncio.run_coroutine_threadsafe(work, self._loop).result()

    def _deliver(self, arrival: Arrival) -> None:
        self._inbox.put(arrival)
        self._wake()

    def arrivals(self, seconds: float = 0) -> list[Arrival]:
        """Waits this long for the first."""
        found = []
        with suppress(queue.Empty):
            found.append(self._inbox.get(timeout=seconds))
            found += (self._inbox.get_nowait() for _ in range(self._inbox.qsize()))
        for line, content in found:
            if line and isinstance(content, str | bytes):
                line.taken()
        return found

    async def _carry(self, connection: Connection, line: Line) -> None:
        """Until it closes. The other end must speak soon."""
        self._lines.add(line)
        writing = asyncio.create_task(line.write())
        seconds: float | None = HELLO_SECONDS
        try:
            while True:
                await line.room.acquire()
                self._deliver(Arrival(line, await asyncio.wait_for(connection.recv(), seconds)))
                seconds = None
        except TimeoutError:
            await connection.close(
                CloseCode.POLICY_VIOLATION, reason := "It was too slow to say who it is"
            )
            self._deliver(Arrival(line, Closed(reason)))
        except ConnectionClosed as error:
            self._deliver(Arrival(line, _why(error)))
        finally:
            writing.cancel()
            self._lines.discard(line)

    def listen(self, address: str, port: int, context: ssl.SSLContext) -> int:
        """Returns the port."""

        async def answer(connection: ServerConnection) -> None:
            if len(self._lines) < MOST_LINES:
                await self._carry(connection, Line(connection))
            else:
                await connection.close(
                    CloseCode.TRY_AGAIN_LATER, "The host has too many connections"
                )

        async def start(listener: socket.socket) -> Server:
            return await serve(
                answer,
                sock=listener,
                ssl=context,
                origins=[None],  # so that no web page can connect
                compression=None,
                server_header=None,
                open_timeout=HELLO_SECONDS,
                close_timeout=_CLOSE_SECONDS,
                max_size=MOST_GUEST_BYTES,
                logger=_SILENT,
            )

        try:
            family = socket.AF_INET6 if ":" in address else socket.AF_INET
            listener = socket.create_server((address, port), family=family)
        except (OSError, UnicodeError) as error:
            cause = str(getattr(error, "strerror", error)).partition(" (")[0]
            raise NetworkError(f"Cannot listen on {with_port(address, port)}: {cause}") from error
        self._server = self._run(start(listener))
        return int(listener.getsockname()[1])

    def dial(self, invitation: Invitation, after: float = 0) -> None:
        """The line, or the step that failed, comes to the inbox."""
        asyncio.run_coroutine_threadsafe(self._dial(invitation, after), self._loop)

    async def _dial(self, invitation: Invitation, after: float) -> None:
        await asyncio.sleep(after)
        place = with_port(invitation.address, invitation.port)
        try:
            step = f"Nothing answers at {place}. Is the host running, and is its port open to you?"
            reached = await asyncio.to_thread(
                socket.create_connection, (invitation.address, invitation.port), HELLO_SECONDS
            )
            step = f"Something answers at {place}, but it is not a Voidhelm host"
            # Given a socket, the library follows no redirection and uses no proxy.
            connection = await connect(
                "wss://voidhelm/",
                sock=reached,
                ssl=guest_context(),
                compression=None,
                user_agent_header=None,
                open_timeout=HELLO_SECONDS,
                close_timeout=_CLOSE_SECONDS,
                max_size=MOST_HOST_BYTES,
                logger=_SILENT,
            )
        except (socket.gaierror, UnicodeError):
            self._deliver(Arrival(None, Closed(f"The name {invitation.address} was not found")))
            return
        except (OSError, ValueError, WebSocketException):
            self._deliver(Arrival(None, Closed(step)))
            return
        certificate = connection.transport.get_extra_info("ssl_object").getpeercert(
            binary_form=True
        )
        if fingerprint_of(certificate) != invitation.fingerprint:
            await connection.close()
            wrong = (
                f"The host at {place} is not the one that made this invitation. Ask for a new one"
            )
            self._deliver(Arrival(None, Closed(wrong, final=True)))
            return
        self._deliver(Arrival(line := Line(connection), None))
        await self._carry(connection, line)

    def stop(self, reason: str = "") -> None:
        async def finish() -> None:
            if self._server:
                self._server.server.close()
            for line in self._lines:
                line.close(reason)
            until = time.monotonic() + _CLOSE_SECONDS
            while self._lines and time.monotonic() < until:
                await asyncio.sleep(0.005)
            rest = asyncio.all_tasks() - {asyncio.current_task()}
            for task in rest:
                task.cancel()
            await asyncio.gather(*rest, return_exceptions=True)

        if self._thread.is_alive():
            self._run(finish())
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()
