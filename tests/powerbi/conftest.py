from http.server import ThreadingHTTPServer
from threading import Thread

import httpx
import pytest

from tests.powerbi.stand_in import Handler, StandIn


@pytest.fixture(autouse=True)
def service(monkeypatch):
    """Every request, whatever host it names, goes to the stand-in on loopback. None can leave the machine."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
    server.stand_in = StandIn()
    server.handle_error = lambda *_: None  # a client that has timed out hangs up
    Thread(target=server.serve_forever, args=[0.01], daemon=True).start()

    class Loopback(httpx.HTTPTransport):
        def handle_request(self, request):
            url = request.url.copy_with(scheme="http", host="127.0.0.1", port=server.server_port)
            local = httpx.Request(request.method, url, headers=request.headers, content=request.read())
            local.extensions = request.extensions
            return super().handle_request(local)

    client = httpx.Client
    monkeypatch.setattr(
        httpx, "Client", lambda **named: client(**named, transport=Loopback(verify=False), trust_env=False)
    )
    yield server.stand_in
    server.shutdown()
    server.server_close()


@pytest.fixture(autouse=True)
def pauses(monkeypatch):
    taken = []
    monkeypatch.setattr("dq.powerbi.service.sleep", taken.append)
    return taken
