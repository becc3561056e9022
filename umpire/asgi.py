import os

from django.core.asgi import get_asgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "umpire.settings")
http = get_asgi_application()

# These import models, which is possible only now that Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from games.sockets import ROUTES  # noqa: E402
from games.ticker import lifespan  # noqa: E402

application = ProtocolTypeRouter(
    {"http": http, "websocket": URLRouter(ROUTES), "lifespan": lifespan}
)
