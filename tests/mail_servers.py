"""A mail server that can be told to be difficult, and a stand-in for Microsoft's token service. Both on loopback."""

import asyncio
import json
import ssl
import threading
from base64 import b64decode
from datetime import UTC, datetime
from http.server import BaseHTTPRequestHandler, HTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qsl

from aiosmtpd.controller import Controller
from aiosmtpd.smtp import SMTP, AuthResult
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.services import MailServer


def certified(path):
    """A server's TLS context for 127.0.0.1. Its certificate is written to `path`, for the client to trust."""
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=Test")
    period = datetime(2020, 1, 1, tzinfo=UTC), datetime(2099, 1, 1, tzinfo=UTC)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, *period)
        .add_extension(x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(certificate.public_bytes(pem) + private)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


class LongLines(SMTP):
    line_length_limit = 12_288  # What RFC 4954 allows a sign-in.


class DifficultServer(MailServer):
    """`replies` has what it says at MAIL, RCPT, DATA, AUTH or QUIT, in place of yes."""

    def __init__(self, **options):
        super().__init__()
        self.options = {"auth_require_tls": False, "authenticator": self.check} | options
        self.replies, self.secret, self.sign_ins = {}, None, []
        self.delay, self.hangs_up, self.on_data = 0, False, lambda: None

    def start(self):
        self.controller = Controller(self, "127.0.0.1", self.port, server_hostname="test", **self.options)
        self.controller.factory = lambda: LongLines(self, **self.controller.SMTP_kwargs)
        self.controller.start()

    def check(self, server, session, envelope, mechanism, given):
        return self.judge(given.login.decode(), given.password.decode())

    def judge(self, user, secret):
        self.sign_ins.append((user, secret))
        if "AUTH" in self.replies:
            return AuthResult(success=False, handled=False, message=self.replies["AUTH"])
        return AuthResult(success=secret == self.secret, handled=False)

    async def auth_XOAUTH2(self, server, arguments):
        said = b64decode(arguments[1]) if arguments[1:] else await server.challenge_auth("")
        user, bearer, _, _ = said.decode().split("\1")
        return self.judge(user.removeprefix("user="), bearer.removeprefix("auth=Bearer "))

    async def handle_MAIL(self, server, session, envelope, address, options):
        if "MAIL" not in self.replies:
            envelope.mail_from = address
        return self.replies.get("MAIL", "250 OK")

    async def handle_RCPT(self, server, session, envelope, address, options):
        if "RCPT" not in self.replies:
            envelope.rcpt_tos.append(address)
        return self.replies.get("RCPT", "250 OK")

    async def handle_DATA(self, server, session, envelope):
        if "DATA" in self.replies:
            return self.replies["DATA"]
        await super().handle_DATA(server, session, envelope)
        await asyncio.to_thread(self.on_data)
        await asyncio.sleep(self.delay)
        if self.hangs_up:
            server.transport.abort()
        return "250 OK"

    async def handle_QUIT(self, server, session, envelope):
        return self.replies.get("QUIT", "221 Bye")


class TokenServer(HTTPServer):
    """It knows the tenant "village", and gives a token for the secret "right"."""

    def __init__(self, context):
        super().__init__(("127.0.0.1", 0), TokenHandler)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.url, self.asked, self.is_down = f"https://127.0.0.1:{self.server_port}", [], False
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()


class TokenHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path != "/village/v2.0/.well-known/openid-configuration":
            return self.answer(400, error="invalid_tenant")
        base = f"{self.server.url}/village"
        return self.answer(200, issuer=base, authorization_endpoint=f"{base}/ask", token_endpoint=f"{base}/token")

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        self.server.asked.append(form)
        if form["client_secret"] != "right":
            return self.answer(401, error="invalid_client", error_description="The client secret has expired.")
        return self.answer(200, access_token="token" * 300, token_type="Bearer", expires_in=3600)

    def answer(self, status, **body):
        self.send_response(503 if self.server.is_down else status)
        self.end_headers()
        self.wfile.write(b"Down" if self.server.is_down else json.dumps(body).encode())

    def log_message(self, *_):
        pass
