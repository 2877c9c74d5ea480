"""TLS for the phone server. Browsers give the tilt sensor only to a page that came over HTTPS."""

import ssl
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from thumbdrive.errors import BadInput
from thumbdrive.files.reading import read_bytes

FILE_NAME = "phone-certificate.pem"
LIFETIME = timedelta(days=820)  # iOS refuses more than 825


def given_certificate(cert: Path, key: Path | None) -> ssl.SSLContext:
    """The user's own. With no `key`, the private key is in the same file."""
    if b"CERTIFICATE-----" not in read_bytes(cert):
        raise BadInput("holds no certificate in PEM format", cert)
    if b"PRIVATE KEY-----" not in read_bytes(key or cert):
        hint = "" if key else ": name its file with --key"
        raise BadInput(f"holds no private key in PEM format{hint}", key or cert)
    try:
        return _load(cert, key)
    except ssl.SSLError as error:
        if error.reason in ("KEY_VALUES_MISMATCH", "NO_CERTIFICATE_ASSIGNED", "KEY_TYPE_MISMATCH"):
            raise BadInput(f"this key does not belong to {cert}", key or cert) from None
        raise BadInput(f"not a usable certificate and key ({error.strerror})", cert) from None


def kept_certificate(folder: Path | None, hosts: Sequence[str]) -> ssl.SSLContext:
    """A self-signed one that is made once, so that a phone's browser has to warn only once.

    It is replaced when it is damaged or about to expire. With no folder that can be written, it
    lasts for this run.
    """
    if folder is not None:
        path = folder / FILE_NAME
        with suppress(OSError, ValueError, BadInput):
            expiry = x509.load_pem_x509_certificate(read_bytes(path)).not_valid_after_utc
            if expiry > datetime.now(UTC) + timedelta(days=1):
                if path.stat().st_mode & 0o077:
                    path.chmod(0o600)
                return _load(path)
        with suppress(OSError):
            return _load(_write(folder, hosts))
    with tempfile.TemporaryDirectory() as scratch:
        return _load(_write(Path(scratch), hosts))


def _load(cert: Path, key: Path | None = None) -> ssl.SSLContext:
    def refuse_password() -> str:  # OpenSSL would otherwise stop the game to ask on the terminal
        raise BadInput("the private key has a password: give a copy that has none", key or cert)

    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    context.load_cert_chain(cert, key, refuse_password)
    return context


def _write(folder: Path, hosts: Sequence[str]) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    # A temporary file is readable by its owner alone from the moment that it exists.
    with tempfile.NamedTemporaryFile(dir=folder, delete=False) as file:
        draft = Path(file.name)
    try:
        draft.write_bytes(_self_signed(hosts))
        return draft.replace(folder / FILE_NAME)
    finally:
        draft.unlink(missing_ok=True)


def _self_signed(hosts: Sequence[str]) -> bytes:
    key = ec.generate_private_key(ec.SECP256R1())
    name = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Thumbdrive")])
    start = datetime.now(UTC) - timedelta(days=1)  # a phone's clock may be behind
    names = [_alternative_name(host) for host in dict.fromkeys(["localhost", *hosts])]
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), x509.random_serial_number())
        .not_valid_before(start)
        .not_valid_after(start + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    return certificate.public_bytes(pem) + key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )


def _alternative_name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
