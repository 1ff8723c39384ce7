"""Every route, under the path of UNO_PUBLIC_URL.

FORCE_SCRIPT_NAME would reach only a request's own thread, and sockets and tasks make addresses too.
"""

from django.conf import settings
from django.urls import include, path

urlpatterns = [path(f"{settings.UNO_SUB_PATH}/"[1:], include("config.urls"))]
