"""Serving the review page, on loopback only."""

import secrets
import socket
from collections.abc import Callable
from threading import Thread

from dq.errors import InputError, needs_extra
from dq.review.desk import Desk
from dq.store.store import StoreLike

with needs_extra("review"):
    import uvicorn

    from dq.review.app import review_app


class ReviewServer:
    """It listens from the start, so `address` can be opened as soon as it is known."""

    def __init__(self, store: StoreLike, port: int = 0, by: str | None = None) -> None:
        self.desk = Desk(store, by)
        try:
            self._socket = socket.create_server(("127.0.0.1", port))
        except OSError as error:
            raise InputError(f"Port {port} is taken or not allowed. Leave --port out to get a free one.") from error
        # Otherwise each reply's body waits 40 ms for the acknowledgement of its headers.
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        port, token = self._socket.getsockname()[1], secrets.token_urlsafe(24)
        self.address = f"http://127.0.0.1:{port}/{token}/"
        config = uvicorn.Config(
            review_app(self.desk, token, port),
            ws="none",
            lifespan="off",
            log_level="error",
            access_log=False,  # it would hold the token
            proxy_headers=False,
            server_header=False,
        )
        self._server = uvicorn.Server(config)

    def run(self) -> None:
        Thread(target=self.desk.warm_up).start()
        with self._socket:
            self._server.run([self._socket])

    def stop(self) -> None:
        self._server.should_exit = True


def review(store: StoreLike, port: int = 0, *, by: str | None = None, on_ready: Callable[[str], None] = print) -> None:
    """Serve the page until interrupted. `on_ready` is given its address."""
    server = ReviewServer(store, port, by)
    on_ready(server.address)
    server.run()
