import os
import ssl
from datetime import timedelta

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import serialization
from cryptography.x509.oid import ExtendedKeyUsageOID

from thumbdrive import BadInput
from thumbdrive.phones import Phones, certificate
from thumbdrive.phones.certificate import FILE_NAME, given_certificate, kept_certificate


def made(folder, hosts=("192.168.1.20",)):
    kept_certificate(folder, hosts)
    return folder / FILE_NAME


def split(folder):
    """A certificate and its key in a file each."""
    public, mark, private = made(folder).read_text().partition("-----BEGIN PRIVATE")
    (folder / "cert.pem").write_text(public)
    (folder / "key.pem").write_text(mark + private)
    return folder / "cert.pem", folder / "key.pem"


def test_it_is_made_once_even_if_the_address_changes(tmp_path):
    first = made(tmp_path).read_bytes()
    assert made(tmp_path, ["10.0.0.5"]).read_bytes() == first
    assert [path.name for path in tmp_path.iterdir()] == [FILE_NAME]


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_only_its_owner_can_read_the_key(tmp_path):
    path = made(tmp_path)
    assert path.stat().st_mode & 0o777 == 0o600
    path.chmod(0o644)
    assert made(tmp_path).stat().st_mode & 0o777 == 0o600


def test_it_has_what_ios_asks_for(tmp_path):
    loaded = x509.load_pem_x509_certificate(made(tmp_path).read_bytes())
    extension = loaded.extensions.get_extension_for_class
    names = extension(x509.SubjectAlternativeName).value
    assert [str(name.value) for name in names] == ["localhost", "192.168.1.20"]
    assert list(extension(x509.ExtendedKeyUsage).value) == [ExtendedKeyUsageOID.SERVER_AUTH]
    assert loaded.not_valid_after_utc - loaded.not_valid_before_utc <= timedelta(days=825)


def test_an_expired_or_damaged_one_is_replaced(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(certificate, "LIFETIME", timedelta(hours=1))
        expired = made(tmp_path).read_bytes()
    good = made(tmp_path).read_bytes()
    assert good != expired
    (tmp_path / FILE_NAME).write_bytes(good[:-100])
    assert made(tmp_path).read_bytes().endswith(b"END PRIVATE KEY-----\n")


def test_phones_can_join_when_the_data_folder_cannot_be_written(rig, visitors, tmp_path):
    (tmp_path / "file").touch()
    with Phones(rig.session, "127.0.0.1", 0, data_dir=tmp_path / "file" / "data") as phones:
        phones.start()
        assert visitors.get(phones.urls[0])[0] == 200


def test_your_own_certificate_is_the_one_served(rig, tmp_path):
    cert, key = split(tmp_path)
    with Phones(rig.session, "127.0.0.1", 0, cert, key, tmp_path / "data") as phones:
        phones.start()
        port = int(phones.urls[0].split(":")[2].split("/")[0])
        assert ssl.get_server_certificate(("127.0.0.1", port)) == cert.read_text()
    assert not (tmp_path / "data").exists()


def test_each_mistake_with_your_own_is_named(rig, tmp_path):
    (cert, key), (_, other_key) = split(tmp_path / "a"), split(tmp_path / "b")
    locked = tmp_path / "locked.pem"
    locked.write_bytes(
        serialization.load_pem_private_key(key.read_bytes(), None).private_bytes(
            serialization.Encoding.PEM,
            serialization.PrivateFormat.PKCS8,
            serialization.BestAvailableEncryption(b"secret"),
        )
    )
    for files, cause in {
        (tmp_path / "missing.pem", key): "missing.pem: No such file",
        (key, cert): "key.pem: holds no certificate",
        (cert, None): "holds no private key.*--key",
        (cert, other_key): "does not belong to",
        (cert, locked): "locked.pem: the private key has a password",
    }.items():
        with pytest.raises(BadInput, match=cause):
            given_certificate(*files)
    with pytest.raises(BadInput, match="--key needs --cert"):
        Phones(rig.session, key=key)
