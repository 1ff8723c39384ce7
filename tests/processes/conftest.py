import pytest
import trustme

from deploy.stack import Embedded, Postgres
from deploy.stack.services import SAVED_CLUSTER


def migrate_postgres(folder):
    database = Postgres(folder, durable=False)
    try:
        database.start()
        Embedded(folder, env={"DATABASE_URL": database.database_url}).manage("migrate")
        database.save(folder)
    finally:
        database.discard()


@pytest.fixture(scope="package")
def new_stack_folder(new_folder, made_once):
    """As `new_folder`, with PostgreSQL migrated too."""

    def copy():
        folder = new_folder()
        (folder / SAVED_CLUSTER).symlink_to(made_once("postgres", migrate_postgres) / SAVED_CLUSTER)
        return folder

    return copy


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
