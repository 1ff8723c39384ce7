from collections.abc import Iterable
from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class Cursor(base.Cursor):
    def executemany(self, query: Any, params_seq: Iterable[Any], *, returning: bool = False) -> None:
        # psycopg would use a pipeline, after which PostgreSQL may never end the transaction for idling.
        for params in params_seq:
            self.execute(query, params)  # type: ignore[attr-defined]


class DatabaseWrapper(base.DatabaseWrapper):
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
