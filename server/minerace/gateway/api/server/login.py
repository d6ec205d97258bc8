"""Trading the password for a cookie."""

import msgspec
from starlette.requests import Request
from starlette.routing import Route

from minerace.gateway.access import Access
from minerace.gateway.http.requests import address, json_body
from minerace.gateway.http.responses import Problem, Response, json_response


class _Login(msgspec.Struct):
    password: str


def routes(access: Access) -> list[Route]:
    async def login(request: Request) -> Response:
        # A page uses the body, since `Authorization` may be taken by a proxy's own login.
        if request.method == "POST":
            refusal = access.check_password((await json_body(request, _Login)).password, address(request))
        else:
            refusal = access.check_request(request)
        if refusal:
            raise Problem.of(refusal)
        return json_response({}, headers=access.login_headers(request))

    return [Route("/login", login, methods=["GET", "POST"])]
