"""The review page's routes."""

from pathlib import Path

from pydantic import ValidationError
from pydantic_core import to_json
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from dq.errors import DqError, InputError
from dq.pages.render import render
from dq.review import showing
from dq.review.applying import Applier
from dq.review.calls import CALLS, Call
from dq.review.desk import Desk, Overtaken
from dq.review.guard import Guard
from dq.review.pictures import picture


class _Endpoints:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._applier = desk, Applier(desk.store)

    def page(self, request: Request) -> Response:
        store = self._desk.store
        return HTMLResponse(
            render("dq.review", "review.html", store=str(store), name=Path(store.location.address).name)
        )

    def report(self, request: Request) -> Response:
        from dq.reporting.report import run_report

        with self._desk.current():
            return HTMLResponse(run_report(self._desk.store).html)

    def image(self, request: Request) -> Response:
        source, record_id, column = (request.query_params.get(name, "") for name in ("source", "id", "column"))
        index = self._desk.index
        drawn = picture(index, index.position((source, record_id)), column)
        return Response(drawn, headers={"Cache-Control": "private, max-age=300"}, media_type="image/png")

    def apply(self, request: Request) -> Response:
        self._applier.start()
        return self._answer(Call())

    async def call(self, request: Request) -> Response:
        if (kind := CALLS.get(request.path_params["name"])) is None:
            raise HTTPException(404)
        try:
            call = kind.model_validate_json(await request.body())
        except ValidationError as error:
            problem = error.errors()[0]
            raise InputError(f"{'.'.join(map(str, problem['loc'])) or 'The request'}: {problem['msg']}.") from error
        return await run_in_threadpool(self._answer, call)

    def _answer(self, call: Call) -> Response:
        # Read first: once an apply says that it has finished, the overview must show its result.
        applying = self._applier.status()
        with self._desk.current(call.operation):
            reply = call.answer(self._desk)
            reply["overview"] = showing.overview(self._desk) | {"applying": applying}
        return Response(to_json(reply, inf_nan_mode="null"), media_type="application/json")


def review_app(desk: Desk, token: str, port: int) -> ASGIApp:
    endpoints = _Endpoints(desk)
    routes = [
        Route("/", endpoints.page),
        Route("/report", endpoints.report),
        Route("/image", endpoints.image),
        Route("/api/apply", endpoints.apply, methods=["POST"]),
        Route("/api/{name}", endpoints.call, methods=["POST"]),
        Mount("/static", StaticFiles(packages=[("dq.review", "static")])),
    ]
    handlers = {DqError: _refusal, OSError: _refusal}
    return Guard(Starlette(routes=[Mount(f"/{token}", routes=routes)], exception_handlers=handlers), token, port)


def _refusal(request: Request, error: Exception) -> Response:
    status = 409 if isinstance(error, Overtaken) else 400 if isinstance(error, InputError) else 500
    return JSONResponse({"error": str(error)}, status)
