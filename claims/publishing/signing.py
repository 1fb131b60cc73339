"""The desk's Ed25519 signature."""

import base64
import json

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from claims.publishing.models import SigningKey


def canonical(value: object) -> str:
    """The one spelling of a JSON value that is hashed and signed."""
    plain = json.loads(json.dumps(value), parse_float=_number)
    return json.dumps(plain, sort_keys=True, separators=(",", ":"))


def public_key() -> str:
    """In base64, as the desk publishes it."""
    return base64.b64encode(_private_key().public_key().public_bytes_raw()).decode()


def sign(value: object) -> str:
    return base64.b64encode(_private_key().sign(canonical(value).encode())).decode()


def is_signed(value: object, *, signature: str, key: str) -> bool:
    try:
        signer = Ed25519PublicKey.from_public_bytes(base64.b64decode(key))
        signer.verify(base64.b64decode(signature), canonical(value).encode())
    except (InvalidSignature, ValueError):
        return False
    return True


def _number(text: str) -> float:
    """JavaScript saves 1.0 as 1, and that is no alteration."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _private_key() -> Ed25519PrivateKey:
    fresh = {"private_bytes": lambda: Ed25519PrivateKey.generate().private_bytes_raw()}
    stored, _ = SigningKey.objects.get_or_create(pk=1, defaults=fresh)
    return Ed25519PrivateKey.from_private_bytes(bytes(stored.private_bytes))
