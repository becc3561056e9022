import gc
import os
import sys

import django

from games.service.helpers import end_with_parent

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "umpire.settings")
end_with_parent()
django.setup()

# These import models, which is possible only now that Django is set up.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from games.api import sockets as for_programs  # noqa: E402
from games.pages import sockets as for_pages  # noqa: E402
from umpire import static_files  # noqa: E402
from umpire.handler import Handler  # noqa: E402
from umpire.lifespan import lifespan  # noqa: E402

# What is loaded by now lasts for ever, and a full collection of it would hold up every game.
gc.freeze()
# A game makes hardly any cycles. Young objects are collected often, so that the pause is short. A
# full collection takes 2 ms for each open game, and so is rare.
gc.set_threshold(2_000, 5, 200)
# A command gives way some twenty times, and each time waits this long for any busy game.
sys.setswitchinterval(0.0005)

application = ProtocolTypeRouter(
    {
        "http": static_files.in_front_of(Handler()),
        "websocket": URLRouter([*for_pages.ROUTES, *for_programs.ROUTES]),
        "lifespan": lifespan,
    }
)
