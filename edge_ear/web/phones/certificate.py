"""A certificate that this device signs itself, since a phone lends its camera only over TLS."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from edge_ear.storage.files import replacing

DAYS = 825  # the most that iPhones take
RENEWED_DAYS_EARLY = 30


def fingerprint_for(address: str, file: Path) -> str:
    """Makes `file` a key and certificate for that address, unless it is, and gives the SHA-256."""
    names = x509.SubjectAlternativeName([x509.IPAddress(ip_address(address))])
    certificate = _existing(file, names) or _write(file, names)
    return certificate.fingerprint(hashes.SHA256()).hex(":").upper()


def _existing(file: Path, names: x509.SubjectAlternativeName) -> x509.Certificate | None:
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        found = x509.load_pem_x509_certificate(file.read_bytes())
        fresh = found.not_valid_after_utc - datetime.now(UTC) > timedelta(RENEWED_DAYS_EARLY)
        if fresh and found.extensions.get_extension_for_class(type(names)).value == names:
            return found
    return None


def _write(file: Path, names: x509.SubjectAlternativeName) -> x509.Certificate:
    key, name = (
        ec.generate_private_key(ec.SECP256R1()),
        x509.Name.from_rfc4514_string("CN=edge-ear"),
    )
    start = datetime.now(UTC) - timedelta(1)
    serial, end = x509.random_serial_number(), start + timedelta(DAYS)
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), serial, start, end)
        .add_extension(names, critical=False)
        .add_extension(x509.ExtendedKeyUsage([x509.OID_SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem, plain = serialization.Encoding.PEM, serialization.NoEncryption()
    with replacing(file) as written:
        written.write(certificate.public_bytes(pem))
        written.write(key.private_bytes(pem, serialization.PrivateFormat.PKCS8, plain))
    return certificate
