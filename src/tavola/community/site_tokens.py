"""Checking the tokens that an operator's site signs for its users.

The libraries are imported only where there is a key, since that slows every start.
"""

from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tavola.protocol.moderation import SiteUser
from tavola.rules import Refusal

_BY_CURVE = {"secp256r1": "ES256", "secp384r1": "ES384", "secp521r1": "ES512"}


class Key(NamedTuple):
    """The key decides the algorithm. A token has no say in it."""

    material: Any
    algorithm: str


def read_key(secret: str | None, public_key_file: str | None) -> Key | None:
    """A `ValueError` has one line for the operator."""
    if secret is not None and public_key_file is not None:
        raise ValueError("give auth.jwt_secret or auth.jwt_public_key, not both")
    if secret is not None and (secret.lstrip().startswith("ssh-") or "-----BEGIN" in secret):
        raise ValueError("auth.jwt_secret is a key; name its file in auth.jwt_public_key instead")
    if public_key_file is None:
        return None if secret is None else Key(secret, "HS256")

    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa
    from cryptography.hazmat.primitives.serialization import load_pem_public_key

    setting = f"auth.jwt_public_key: {public_key_file}"
    try:
        key = load_pem_public_key(Path(public_key_file).read_bytes())
    except OSError as error:
        raise ValueError(f"{setting}: {error.strerror}") from None
    except (ValueError, UnsupportedAlgorithm):
        raise ValueError(f"{setting} is no public key in PEM") from None
    if isinstance(key, rsa.RSAPublicKey) and key.key_size >= 2048:
        return Key(key, "RS256")
    if isinstance(key, ec.EllipticCurvePublicKey) and key.curve.name in _BY_CURVE:
        return Key(key, _BY_CURVE[key.curve.name])
    if isinstance(key, ed25519.Ed25519PublicKey):
        return Key(key, "EdDSA")
    raise ValueError(f"{setting} is not RSA of 2048 bits or more, P-256, P-384, P-521 or Ed25519")


def verify(token: str, key: Key | None, issuer: str | None, audience: str | None) -> SiteUser:
    if key is None:
        raise Refusal("This server takes no site's tokens.", "unauthorized")

    import jwt

    try:
        claims = jwt.decode(
            token,
            key.material,
            [key.algorithm],
            # A site whose clock is a second ahead would issue tokens in the future.
            {"require": ["exp", "sub"], "verify_iat": False},
            issuer=issuer,
            audience=audience,
        )
        return msgspec.json.decode(msgspec.json.encode(claims), type=SiteUser)
    except (jwt.PyJWTError, msgspec.DecodeError, UnicodeError, OverflowError, TypeError) as error:
        why = ascii(str(error)[:200])[1:-1].rstrip(".")
        raise Refusal(f"The site's token is not valid: {why}.", "unauthorized") from None
