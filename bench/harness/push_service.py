"""A push service on loopback, with the browsers behind it. It shares no code with the site's sender.

It checks the signature by RFC 8292 and decrypts by RFC 8291, and answers 400 or 403 if either fails.
"""

import json
import re
import secrets
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, NamedTuple, Self

import jwt
import trustme
from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from core import clock

# In the place of a status: the request is read, and never answered.
SILENCE = 0
LARGEST_BODY = 4096
LONGEST_SIGNATURE_SECONDS = 24 * 3600


class Push(NamedTuple):
    message: dict[str, Any]
    ttl: int
    topic: str
    contact: str
    status: int


@dataclass
class Phone:
    endpoint: str
    # The site's, as its page gave it to the browser.
    site_key: str
    # The answers to the next pushes. The last one stands.
    answers: list[int] = field(default_factory=lambda: [HTTPStatus.CREATED])
    headers: dict[str, str] = field(default_factory=dict)
    pushes: list[Push] = field(default_factory=list)
    key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(ec.SECP256R1()))
    auth: bytes = field(default_factory=lambda: secrets.token_bytes(16))

    @property
    def point(self) -> bytes:
        return self.key.public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)

    @property
    def subscription(self) -> str:
        keys = {"p256dh": urlsafe_base64_encode(self.point), "auth": urlsafe_base64_encode(self.auth)}
        return json.dumps({"endpoint": self.endpoint, "expirationTime": None, "keys": keys})

    @property
    def shown(self) -> list[dict[str, Any]]:
        return [each.message for each in self.pushes if each.status == HTTPStatus.CREATED]

    def decrypt(self, body: bytes) -> bytes:
        salt, sender, record = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self.key.exchange(ec.ECDH(), _public_key(sender))
        secret = HKDF(SHA256(), 32, self.auth, b"WebPush: info\0" + self.point + sender).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(secret)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(secret)
        padded = AESGCM(key).decrypt(nonce, record, None).rstrip(b"\0")
        _require(padded.endswith(b"\2") and len(record) <= int.from_bytes(body[16:20]))
        return padded[:-1]


class PushService(ThreadingHTTPServer):
    """A site needs its `environment`."""

    request_queue_size = 256

    def __init__(self, folder: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.phones: dict[str, Phone] = {}
        # The path of every request that it would not take.
        self.refused: list[str] = []
        authority, self._tls = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(self._tls)
        folder.mkdir(parents=True, exist_ok=True)
        self.certificate = folder / "push-service.pem"
        authority.cert_pem.write_to_path(self.certificate)
        self.environment = {
            "UNO_PUSH_HOSTS": self.host,
            "SSL_CERT_FILE": str(self.certificate),
            "no_proxy": "*",
        }

    def phone(self, site_key: str, *answers: int) -> Phone:
        path = f"/push/{secrets.token_urlsafe()}"
        self.phones[path] = Phone(f"https://{self.host}{path}", site_key, [*answers] or [HTTPStatus.CREATED])
        return self.phones[path]

    def finish_request(self, request: Any, client_address: Any) -> None:
        # The site may have been killed, or may not trust the certificate.
        with suppress(OSError), self._tls.wrap_socket(request, server_side=True) as secured:
            super().finish_request(secured, client_address)

    def __enter__(self) -> Self:
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    server: PushService

    def do_POST(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        if len(body := self.rfile.read(length)) < length:
            return
        headers: dict[str, str] = {}
        try:
            phone = self.server.phones[self.path]
            status, headers = self._take(phone, body), phone.headers
        except (jwt.PyJWTError, LookupError, ValueError, InvalidTag) as error:
            self.server.refused.append(self.path)
            status = HTTPStatus.FORBIDDEN if isinstance(error, jwt.PyJWTError) else HTTPStatus.BAD_REQUEST
        if status == SILENCE:
            # Until the site gives up.
            self.rfile.read()
            return
        self.send_response(status)
        for name, value in (headers | {"Content-Length": "0"}).items():
            self.send_header(name, value)
        self.end_headers()

    do_GET = do_POST

    def _take(self, phone: Phone, body: bytes) -> int:
        contact, topic = self._signer(phone), self.headers.get("Topic", "")
        _require(self.headers["Content-Encoding"] == "aes128gcm" and len(body) <= LARGEST_BODY)
        _require(re.fullmatch(r"[\w-]{0,32}", topic) and self.headers.get("TTL", "").isdecimal())
        message = json.loads(phone.decrypt(body))
        status = phone.answers.pop(0) if len(phone.answers) > 1 else phone.answers[0]
        phone.pushes.append(Push(message, int(self.headers["TTL"]), topic, contact, status))
        return status

    def _signer(self, phone: Phone) -> str:
        given = re.fullmatch(r"vapid t=([\w.-]+), ?k=([\w-]+)", self.headers.get("Authorization", ""))
        if not given or given[2] != phone.site_key:
            raise jwt.InvalidKeyError
        claims = jwt.decode(
            given[1],
            _public_key(urlsafe_base64_decode(phone.site_key)),
            algorithms=["ES256"],
            audience=f"https://{self.server.host}",
            # A test moves the site's clock.
            options={"require": ["exp", "sub"], "verify_exp": False},
        )
        if not 0 < claims["exp"] - clock.now().timestamp() <= LONGEST_SIGNATURE_SECONDS:
            raise jwt.ExpiredSignatureError
        _require(claims["sub"].startswith(("https://", "mailto:")))
        return str(claims["sub"])

    def log_message(self, *_: Any) -> None:
        """It has nothing to say."""


def _public_key(point: bytes) -> ec.EllipticCurvePublicKey:
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _require(condition: object) -> None:
    if not condition:
        raise ValueError
