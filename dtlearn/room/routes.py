"""The rooms' addresses, under /r. A phone costs a small request a second, and no Streamlit session.

Phones are known by a cookie. Whatever steers a room needs its key in the Room-Key header.
"""

import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Annotated, TypeVar

import msgspec
import segno
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.routing import Route

from dtlearn.errors import DataError
from dtlearn.export.spreadsheet import to_csv
from dtlearn.room import files
from dtlearn.room.offers import offered
from dtlearn.room.room import Room
from dtlearn.room.rooms import Rooms

T = TypeVar("T")
Endpoint = Callable[[Request], Awaitable[Response]]

_LARGEST_REQUEST = 4_000  # bytes
_COOKIE, _COOKIE_LENGTH, _COOKIE_SECONDS = "dtlearn_phone", 32, 24 * 3600


class _Start(msgspec.Struct):
    pass


class _Invite(msgspec.Struct):
    address: Annotated[str, msgspec.Meta(max_length=300)]


class _Ask(msgspec.Struct):
    offer: str
    question: int
    again: bool = False


class _Reveal(msgspec.Struct):
    vote: int


class _Answer(msgspec.Struct):
    vote: int
    answer: str


def routes(rooms: Rooms, root: str = "") -> list[Route]:
    site = _Site(rooms, f"{root}/r")
    table: list[tuple[str, str, Endpoint]] = [
        ("POST", "", site.start),
        ("GET", "/files/{name:path}", files.send),
        ("GET", "/{code}", site.join),
        ("GET", "/{code}/", site.drop_the_slash),
        ("GET", "/{code}/news", site.news),
        ("POST", "/{code}/answer", site.answer),
        ("GET", "/{code}/status", site.status),
        ("POST", "/{code}/invite", site.invite),
        ("POST", "/{code}/ask", site.ask),
        ("POST", "/{code}/reveal", site.reveal),
        ("GET", "/{code}/totals", site.totals),
        ("POST", "/{code}/end", site.end),
    ]
    return [Route(site.path + path, _served(call), methods=[verb]) for verb, path, call in table]


class _Site:
    def __init__(self, rooms: Rooms, path: str) -> None:
        self.rooms, self.path = rooms, path

    async def join(self, request: Request) -> Response:
        response = files.phone_page()
        phone = _phone(request) or secrets.token_hex(_COOKIE_LENGTH // 2)
        response.set_cookie(_COOKIE, phone, _COOKIE_SECONDS, path=self.path, httponly=True)
        return response

    async def drop_the_slash(self, request: Request) -> Response:
        return RedirectResponse(request.url.path.rstrip("/"))

    async def news(self, request: Request) -> Response:
        room, phone = self._joined(request)
        return JSONResponse(room.for_a_phone(phone, request.query_params.get("seen", "")))

    async def answer(self, request: Request) -> Response:
        room, phone = self._joined(request)
        sent = await _body(request, _Answer)
        room.answer(phone, sent.vote, sent.answer)
        return JSONResponse({})

    async def start(self, request: Request) -> Response:
        await _body(request, _Start)
        room = self.rooms.start()
        return JSONResponse({"code": room.code, "key": room.key})

    async def status(self, request: Request) -> Response:
        return JSONResponse(self._steered(request).for_the_projector())

    async def invite(self, request: Request) -> Response:
        self._steered(request)
        code = segno.make_qr((await _body(request, _Invite)).address, error="m")
        return JSONResponse({"picture": code.svg_data_uri(light="#fff", omitsize=True)})

    async def ask(self, request: Request) -> Response:
        room, sent = self._steered(request), await _body(request, _Ask)
        ballot = await run_in_threadpool(offered, sent.offer, sent.question)
        return JSONResponse({"vote": room.ask(ballot, again=sent.again)})

    async def reveal(self, request: Request) -> Response:
        room, sent = self._steered(request), await _body(request, _Reveal)
        await run_in_threadpool(room.reveal, sent.vote)
        return JSONResponse({})

    async def totals(self, request: Request) -> Response:
        room = self._steered(request)
        totals = await run_in_threadpool(lambda: to_csv(room.totals()))
        return Response(totals, media_type="text/csv")

    async def end(self, request: Request) -> Response:
        self.rooms.end(self._steered(request))
        return JSONResponse({})

    def _room(self, request: Request) -> Room:
        if room := self.rooms.find(request.path_params["code"]):
            return room
        raise HTTPException(410, "This room has ended.")

    def _joined(self, request: Request) -> tuple[Room, str]:
        room = self._room(request)
        if phone := _phone(request):
            return room, phone
        raise DataError("A cookie keeps each phone to one answer. Allow cookies, and reload.")

    def _steered(self, request: Request) -> Room:
        room = self._room(request)
        if room.is_steered_by(request.headers.get("room-key", "")):
            return room
        raise HTTPException(403, "Only the lecturer's browser can do that.")


def _phone(request: Request) -> str | None:
    phone = request.cookies.get(_COOKIE, "")
    return phone if len(phone) == _COOKIE_LENGTH else None


async def _body(request: Request, shape: type[T]) -> T:
    """It must be sent as JSON, which a browser does not let another site's page do."""
    if request.headers.get("content-type") == "application/json":
        with suppress(msgspec.DecodeError, UnicodeError, ClientDisconnect):
            body = b""
            async for piece in request.stream():
                if len(body := body + piece) > _LARGEST_REQUEST:
                    raise HTTPException(413, "That is too long.")
            return msgspec.json.decode(body, type=shape)
    raise HTTPException(400, "That request could not be read.")


def _served(endpoint: Endpoint) -> Endpoint:
    async def serve(request: Request) -> Response:
        try:
            response = await endpoint(request)
        except DataError as error:
            response = JSONResponse({"refusal": str(error)}, 409)
        except HTTPException as error:
            response = JSONResponse({"refusal": error.detail}, error.status_code)
        response.headers["Cache-Control"] = "no-store"
        return response

    return serve
