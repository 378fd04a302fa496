"""The web server of `siltline serve`: waitress, made to ask who sent a large body before it stores any of it.

Left alone, waitress writes a whole body to disk before the site sees the request. It has no setting for this, so three
of its classes are extended here.
"""

import socket
from copy import copy
from typing import Any

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends.db import SessionStore
from django.core.wsgi import get_wsgi_application
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, parse_cookie
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.server import BaseWSGIServer, create_server
from waitress.task import WSGITask

from accounts.models import User
from records import admission, heavy

# Longer than the 120 for which Caddy reuses an idle connection. docker-compose.yml gives gunicorn the same.
IDLE_SECONDS = 150


def _sender(cookies: str) -> User | AnonymousUser:
    request = HttpRequest()
    request.session = SessionStore(parse_cookie(cookies).get(settings.SESSION_COOKIE_NAME))
    return auth.get_user(request)


class _Parser(HTTPRequestParser):
    headers: dict[str, str]
    decision: admission.Admission | None = None
    to_skip = 0

    def parse_header(self, header_plus: bytes) -> None:
        super().parse_header(header_plus)
        if self.content_length <= admission.SMALL and not self.chunked:
            return
        try:
            self.decision = self._admit()
        except (DatabaseError, OSError):
            self.decision = admission.Admission(admission.BUSY, 503)
        finally:
            connection.close()
        if self.decision.refusal:
            self._leave_body_unread()

    def _admit(self) -> admission.Admission:
        sender = _sender(self.headers.get("COOKIE", ""))
        if self.chunked and not admission.is_known(sender):
            # It gives no length, so waitress is told where to cut it off.
            self.adj = copy(self.adj)
            self.adj.max_request_body_size = admission.MOST_ANONYMOUS
            return admission.admit(admission.MOST_ANONYMOUS, sender)
        return admission.admit(self.content_length, sender)

    def _leave_body_unread(self) -> None:
        """The site answers at once. A browser would not show the answer if we hung up while it was still sending."""
        if self.chunked or self.expect_continue or self.content_length > admission.MOST_KNOWN:
            self.headers["CONNECTION"] = "close"
        else:
            self.headers.pop("CONNECTION", None)
            self.to_skip = self.content_length
        self.body_rcv = None
        self.content_length = 0
        self.expect_continue = False

    def received(self, data: bytes) -> int:
        """Pass over as much of a refused body as came with its headers. The channel passes over the rest."""
        consumed = super().received(data)
        skipped = min(self.to_skip, len(data) - consumed)
        self.to_skip -= skipped
        return consumed + skipped

    def close(self) -> None:
        super().close()
        if self.decision:
            self.decision.close()


class _Task(WSGITask):
    def get_environment(self) -> Any:
        environment = super().get_environment()
        assert isinstance(self.request, _Parser)
        environment[admission.DECIDED] = self.request.decision
        return environment


class _Channel(HTTPChannel):
    task_class = _Task
    latest: _Parser | None = None

    def parser_class(self, adjustments: Any) -> _Parser:  # type: ignore[override]
        self.latest = _Parser(adjustments)
        return self.latest

    def received(self, data: bytes) -> bool:
        if self.latest and self.latest.to_skip:
            skipped = min(self.latest.to_skip, len(data))
            self.latest.to_skip -= skipped
            data = data[skipped:]
        return super().received(data)

    def handle_close(self) -> None:
        super().handle_close()
        if self.request:
            self.request.close()  # It was cut short, and must give up its place.


def create(listener: socket.socket) -> BaseWSGIServer:
    server = create_server(
        get_wsgi_application(),
        sockets=[listener],
        threads=heavy.SERVER_THREADS,
        max_request_body_size=admission.MOST_KNOWN,
        channel_timeout=IDLE_SECONDS,
        clear_untrusted_proxy_headers=not settings.BEHIND_TLS_PROXY,
    )
    assert isinstance(server, BaseWSGIServer)
    server.channel_class = _Channel
    return server
