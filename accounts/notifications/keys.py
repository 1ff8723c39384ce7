"""The key by which push services know the site (RFC 8292).

It follows from the secret key, so every process has the same one, and a backup restores it. A new secret key
ends every log-in, and so every subscription, anyway.
"""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

# Changing it would spoil every subscription.
SALT = "web push"
# Any number of this many bytes is below the curve's order.
SECRET_BYTES = 31


def private() -> ec.EllipticCurvePrivateKey:
    secret = salted_hmac(SALT, "", algorithm="sha256").digest()[:SECRET_BYTES]
    return ec.derive_private_key(int.from_bytes(secret), ec.SECP256R1())


def public() -> str:
    """As a browser's `applicationServerKey`."""
    return urlsafe_base64_encode(
        private().public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    )
