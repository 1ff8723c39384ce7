from collections.abc import Callable, Iterable
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg.pq import TransactionStatus
from psycopg_pool import ConnectionPool


class Cursor(base.Cursor):
    def executemany(self, query: Any, params_seq: Iterable[Any], *, returning: bool = False) -> None:
        # psycopg would use a pipeline, after which PostgreSQL may never end the transaction for idling.
        for params in params_seq:
            self.execute(query, params)  # type: ignore[attr-defined]


class DatabaseWrapper(base.DatabaseWrapper):
    """It leaves nothing in a session, since behind PgBouncer the next transaction may get another."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.execute_wrappers.append(self._limiting_idleness)

    def _limiting_idleness(self, execute: Callable[..., Any], *statement: Any) -> Any:
        seconds, line = self.settings_dict.get("IDLE_TRANSACTION_SECONDS"), self.connection
        if seconds and not line.autocommit and line.pgconn.transaction_status == TransactionStatus.IDLE:
            with self.wrap_database_errors:
                line.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{seconds}s'")
        return execute(*statement)

    def chunked_cursor(self) -> Any:
        # Outside a transaction, a cursor on the server would be left in the session.
        return super().chunked_cursor() if self.in_atomic_block else self.cursor()

    def get_connection_params(self) -> dict[str, Any]:
        return super().get_connection_params() | {"cursor_factory": Cursor}

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        # CONN_HEALTH_CHECKS would try the dead connections one by one, and sleep longer after each.
        connection = super().get_new_connection(conn_params)
        if pool := self.pool:
            try:
                ConnectionPool.check_connection(connection)
            except psycopg.Error:
                pool.putconn(connection)
                pool.check()
                return super().get_new_connection(conn_params)
        return connection
