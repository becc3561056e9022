"""Settings come from the environment; `ghost-umpire serve` sets them from its flags."""

from email.utils import parseaddr
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from umpire import reading
from umpire.reading import number, whole

env = environ.Env()

# A wheel carries these inside the package; in a checkout they stand beside it.
PACKAGE = Path(__file__).resolve().parent
ASSETS = PACKAGE / "assets" if (PACKAGE / "assets").is_dir() else PACKAGE.parent
DATA_DIR = Path(env.str("GHOST_UMPIRE_DATA", "") or platformdirs.user_data_dir("ghost-umpire"))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)


#: `serve` puts the database's own key in the environment. The file gives it its first.
SECRET_KEY = env.str("SECRET_KEY", "") or reading.stored_key(DATA_DIR / "secret-key")
# Never on: Django's debug pages print secrets (SE-17).
DEBUG = False

#: The address that players reach the server by, if that is not the one in the host's browser.
PUBLIC_URL = reading.public_url("GHOST_UMPIRE_PUBLIC_URL", DATA_DIR / "public-url")
reading.check_proxies("FORWARDED_ALLOW_IPS")
#: The port, if phones may come by any address that this computer has; or else the one address.
LAN_PORT = whole("GHOST_UMPIRE_LAN_PORT", 0, 0)
LAN_URLS = env.list("GHOST_UMPIRE_LAN_URLS", default=[])
ALLOWED_HOSTS = env.list("GHOST_UMPIRE_HOSTS", default=["localhost", "127.0.0.1", "[::1]"])
if PUBLIC_URL:
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL, *env.list("GHOST_UMPIRE_LOCAL_URLS", default=[])]
CSRF_COOKIE_SECURE = PUBLIC_URL.startswith("https:")
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "games.pages.errors.stale_form"
# Browsers ignore this header over plain HTTP, and complain of it.
SECURE_CROSS_ORIGIN_OPENER_POLICY = "same-origin" if CSRF_COOKIE_SECURE else None
SECURE_SSL_REDIRECT = CSRF_COOKIE_SECURE
SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc or None
SECURE_HSTS_SECONDS = 180 * 24 * 3600 if CSRF_COOKIE_SECURE else 0
# These two would bind a club's other sites to HTTPS, which is not for this one to decide.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        # A picture is shown from the player's own device before it is uploaded.
        "img-src": ["'self'", "blob:", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

INSTALLED_APPS = ["games", "games.editor", "games.notices", "games.bookmarks", "umpire"]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "games.pages.errors.Refusals",
]
ROOT_URLCONF = "umpire.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "builtins": [
                "games.templatetags.umpire",
                "games.pages.real.tags",
                "games.templatetags.hosting",
                "django.templatetags.static",
            ]
        },
    }
]
# A body is in memory already, and a copy in a file would fail on a full disk.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = 32_000_000
STATIC_URL, STATIC_ROOT = "/static/", DATA_DIR / "static"
RULES_DIR = ASSETS / "docs" / "rules"

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "games.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # For each thread. Every size of batch is a statement, and the usual 128 take 0.5 MB.
            "cached_statements": 24,
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
        },
    }
}
POSTGRES = "postgres", "postgresql", "psql", "pgsql"
_url = reading.url("DATABASE_URL", POSTGRES, "postgres://USER:PASSWORD@HOST/NAME")
POOLED = bool(_url)
if POOLED:
    database = DATABASES["default"] = env.db_url_config(_url) | {"CONN_HEALTH_CHECKS": True}
    # Short limits make an outage an answer, and recovery prompt.
    pool = {"min_size": 2, "max_size": 15, "timeout": 5, "reconnect_timeout": 2}
    database["OPTIONS"] = {"pool": pool, "connect_timeout": 5} | database.get("OPTIONS", {})
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "games.transport.layer.DirectLayer"}
}
if REDIS_URL := reading.url("REDIS_URL", ("redis", "rediss", "unix"), "redis://HOST:6379"):
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "games.transport.relay.RedisLayer",
        "CONFIG": {"url": REDIS_URL},
    }
    CACHES = {
        "default": {"BACKEND": "django.core.cache.backends.redis.RedisCache", "LOCATION": REDIS_URL}
    }
USE_I18N = False
TIME_ZONE = "UTC"

HEARTBEAT_SECONDS = number("GHOST_UMPIRE_HEARTBEAT", 10.0, 0.01)
#: A ruling that may rest on the enemy's secrets takes this long, whatever they are (SE-21).
ANSWER_SECONDS = number("GHOST_UMPIRE_ANSWER_SECONDS", 0.05)
#: The bot takes this long over every command that shows, whatever it has found (SE-21).
BOT_SECONDS = number("GHOST_UMPIRE_BOT_SECONDS", 0.9)
#: The most processes that each worker starts for bots to think in.
THINKERS = whole("GHOST_UMPIRE_THINKERS", 2)
#: Unfinished games are deleted after this many days with no event; at 0 they never are.
EXPIRE_DAYS = number("GHOST_UMPIRE_EXPIRE_DAYS", 0.0)
GAMES_IN_MEMORY = whole("GHOST_UMPIRE_GAMES_IN_MEMORY", 1000)
#: For one address: requests a second and open sockets at each worker, and new games an hour.
MOST_RATE = whole("GHOST_UMPIRE_MOST_RATE", 300, 0)
MOST_SOCKETS = whole("GHOST_UMPIRE_MOST_SOCKETS", 500, 0)
MOST_NEW_GAMES = whole("GHOST_UMPIRE_MOST_NEW_GAMES", 200, 0)

_url = reading.mail_url("EMAIL_URL")
SENDS_MAIL = bool(_url)
if SENDS_MAIL:
    if not PUBLIC_URL:
        raise reading.wrong("EMAIL_URL", "needs --public-url, for the links in its emails")
    vars().update(env.email_url_config(_url))
MAIL_FROM = env.str("GHOST_UMPIRE_MAIL_FROM", "")
if MAIL_FROM and "@" not in parseaddr(MAIL_FROM)[1]:
    raise reading.wrong("GHOST_UMPIRE_MAIL_FROM", "must be an email address")
DEFAULT_FROM_EMAIL = MAIL_FROM or f"Ghost Umpire <umpire@{urlsplit(PUBLIC_URL).hostname}>"
EMAIL_TIMEOUT = NOTICE_TIMEOUT = 10
#: Push services besides the browser makers' own, each like https://push.example.org
_name = "GHOST_UMPIRE_PUSH_ORIGINS"
PUSH_ORIGINS = [reading.site(_name, each) for each in reading.listed(_name)]
#: A player who acts within this long of being wanted is at the table, and gets no notice.
NOTICE_SECONDS = {
    "push": number("GHOST_UMPIRE_PUSH_SECONDS", 30.0),
    "mail": number("GHOST_UMPIRE_MAIL_SECONDS", 600.0),
}
NOTICE_ROUND = number("GHOST_UMPIRE_NOTICE_ROUND", 3.0, 0.001)

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "umpire.logs.DiscreetFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "discreet"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # Its warnings quote the address of the database. An outage is logged where it is met.
        "psycopg": {"level": "ERROR"},
        # A wrong host or an oversized form is the sender's mistake, and he is told of it.
        "django.security": {"level": "CRITICAL"},
    },
}
