"""A host's own certificate. A guest knows it by its fingerprint, and needs no authority."""

import datetime
import hashlib
import ssl
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

_LIFE = datetime.timedelta(days=3650)


def new_identity() -> bytes:
    """A key and its certificate, as PEM."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name = x509.Name([x509.NameAttribute(x509.NameOID.COMMON_NAME, "voidhelm")])
    builder = x509.CertificateBuilder(
        name, name, key.public_key(), x509.random_serial_number(), now, now + _LIFE
    )
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    return secret + builder.sign(key, hashes.SHA256()).public_bytes(pem)


def fingerprint_of(certificate: bytes) -> bytes:
    """Of one in DER."""
    return hashlib.sha256(certificate).digest()


def own_fingerprint(identity: bytes) -> bytes:
    certificate = x509.load_pem_x509_certificate(identity)
    return fingerprint_of(certificate.public_bytes(serialization.Encoding.DER))


def host_context(identity: Path) -> ssl.SSLContext:
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.load_cert_chain(identity)
    return context


def guest_context() -> ssl.SSLContext:
    """It accepts any certificate, so the fingerprint must be compared before anything is said."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.minimum_version = ssl.TLSVersion.TLSv1_3
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    return context
