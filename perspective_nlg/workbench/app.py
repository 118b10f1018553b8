"""The routes."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager
from http import HTTPStatus
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Any, TypeVar

from fastapi import FastAPI, Query, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from perspective_nlg.api import queries
from perspective_nlg.api.domains import BASEBALL
from perspective_nlg.baseball.game import Game
from perspective_nlg.errors import PnlgError, UsageError
from perspective_nlg.workbench import news, protocol, schema
from perspective_nlg.workbench.desk import Desk
from perspective_nlg.workbench.endpoint import Endpoint
from perspective_nlg.workbench.guard import Guard, failure
from perspective_nlg.workbench.limits import Limits, RefusedError
from perspective_nlg.workbench.shelf import Shelf, Shelved
from perspective_nlg.workbench.workers import Workers

Result = TypeVar("Result")

STATIC = Path(__file__).with_name("static")
_UPLOADS = ("/api/games", "/api/news/stories", "/api/news/views")


def create_app(
    games: Iterable[Game],
    *,
    library: Sequence[str] = (),
    store: Path | None = None,
    limits: Limits | None = None,
) -> FastAPI:
    """The workbench as an ASGI application. With a `store`, queries see only that."""
    limits = limits or Limits()
    shelf, desk, thread = Shelf(games, store, limits), Desk(library), ThreadPoolExecutor(1)
    endpoint, news_workers = Endpoint(shelf, store, limits), Workers(1)

    async def at_desk(work: Callable[..., Result], *arguments: object) -> Result:
        return await asyncio.wrap_future(thread.submit(work, *arguments))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        thread.submit(desk.library)  # Loads it while the browser opens.
        try:
            yield
        finally:
            endpoint.workers.stop()
            shelf.workers.stop()
            news_workers.stop()
            thread.shutdown(cancel_futures=True)

    app = FastAPI(
        title="perspective-nlg",
        summary="Recaps of a game for either side or neither, their reasons, and a SPARQL endpoint.",
        version=version("perspective-nlg"),
        docs_url=None,  # FastAPI's two viewers load their scripts from other sites.
        redoc_url=None,
        lifespan=lifespan,
        responses={"default": {"model": schema.Failure, "description": "What went wrong"}},
        exception_handlers=dict.fromkeys(
            (PnlgError, HTTPException, RequestValidationError, Exception), _failed
        ),
        generate_unique_id_function=lambda route: route.name,
    )
    app.add_middleware(
        Guard, most_bytes=lambda path: limits.upload_bytes if path in _UPLOADS else limits.body_bytes
    )
    app.mount("/static", StaticFiles(directory=STATIC, check_dir=False))

    @app.get("/", include_in_schema=False)
    async def page() -> FileResponse:
        return FileResponse(STATIC / "index.html")

    @app.get("/news", include_in_schema=False)
    async def news_page() -> FileResponse:
        return FileResponse(STATIC / "news.html")

    @app.get("/api/games")
    async def list_games(
        q: str = "", offset: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=0, le=5000)] = 50
    ) -> schema.Listing:
        """The games whose id, date or teams hold every word of `q`: uploads, then the rest by date."""
        found = shelf.search(q)
        return schema.Listing(len(found), _listed(found[offset : offset + limit]))

    @app.post("/api/games", openapi_extra=schema.FILE)
    async def upload(request: Request, name: str = "") -> schema.Upload:
        """Add the games of a file or a zip, in any supported format. `name` labels it in messages."""
        added, errors = await shelf.upload(await request.body(), name)
        return schema.Upload(_listed(added), errors)

    @app.get("/api/games/{id:path}")
    async def game(id: str) -> schema.Game:
        """A game's box score, people and plays."""
        return await at_desk(desk.game, shelf.game(id))

    @app.post("/api/games/{id:path}/recaps")
    async def recaps(id: str, options: schema.Options | None = None) -> schema.Recaps:
        """Each perspective's story, or the reason why it has none."""
        return await at_desk(desk.recaps, shelf.game(id), (options or schema.Options()).request())

    @app.post("/api/games/{id:path}/explanation")
    async def explanation(id: str, options: schema.ExplanationOptions) -> dict[str, Any]:
        """One story with its plan and grounds, as `pnlg explain --format json` gives it."""
        return await at_desk(desk.explanation, shelf.game(id), options.request(), options.rivals)

    @app.post("/api/games/{id:path}/why-not")
    async def why_not(id: str, options: schema.WhyNotOptions) -> dict[str, Any]:
        """The JSON of `pnlg explain --why-not`, but that `text` is the answer as a terminal shows it."""
        return await at_desk(desk.why_not, shelf.game(id), options.request(), options.thing)

    @app.get("/api/library")
    async def library_state() -> schema.Library:
        """The library's version and faults, and the lengths and audiences that it offers."""
        return await at_desk(desk.library)

    @app.get("/api/queries")
    async def named_queries() -> list[schema.NamedQuery]:
        """The queries that come with the library."""
        found = await at_desk(queries.named_queries, BASEBALL, library)
        return [schema.NamedQuery(name, one.description, one.text) for name, one in found.items()]

    @app.get("/sparql", name="query_by_get", openapi_extra=protocol.GET, response_class=Response)
    @app.post("/sparql", name="query_by_post", openapi_extra=protocol.POST, response_class=Response)
    async def sparql(request: Request) -> Response:
        """The query operation of the SPARQL 1.1 Protocol."""
        asked = await protocol.question_of(request)
        key = await at_desk(desk.sound_key) if library else desk.sound
        return protocol.response_of(await endpoint.answer(key, asked))

    app.include_router(news.routes(news_workers, library, limits))
    return app


def _listed(games: Iterable[Shelved]) -> list[schema.Listed]:
    return [schema.Listed(one.id, one.date, one.title) for one in games]


async def _failed(_: Request, error: Exception) -> Response:
    match error:
        case RefusedError():
            return failure(error.status, error.cause)
        case HTTPException():
            response = failure(error.status_code, error.detail)
            response.headers.update(error.headers or {})
            return response
        case RequestValidationError():
            faults = (f"{'.'.join(map(str, one['loc']))}: {one['msg']}" for one in error.errors())
            return failure(HTTPStatus.BAD_REQUEST, "; ".join(faults))
        case UsageError():
            return failure(HTTPStatus.BAD_REQUEST, str(error))
        case PnlgError():
            return failure(HTTPStatus.UNPROCESSABLE_ENTITY, str(error))
    return failure(HTTPStatus.INTERNAL_SERVER_ERROR, "a fault in the server; its terminal has the details")
