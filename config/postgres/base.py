from typing import Any

import psycopg
from django.db.backends.postgresql import base
from psycopg_pool import ConnectionPool


class DatabaseWrapper(base.DatabaseWrapper):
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
