import pytest
import trustme


@pytest.fixture(scope="package")
def authority():
    return trustme.CA()


@pytest.fixture(scope="package")
def trusted(authority, tmp_path_factory):
    """The authority's own certificate."""
    authority.cert_pem.write_to_path(path := tmp_path_factory.mktemp("tls") / "authority.pem")
    return path


@pytest.fixture(scope="package")
def certificate(authority, trusted):
    """For `localhost`, and not for 127.0.0.1. Its key is in the same file."""
    issued = authority.issue_cert("localhost")
    issued.private_key_and_cert_chain_pem.write_to_path(path := trusted.with_name("localhost.pem"))
    return path
