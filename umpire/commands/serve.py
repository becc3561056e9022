"""Bring the database up to date, and serve games."""

import argparse
import os
import socket
import sys
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

import django
import ifaddr
import segno
import uvicorn
from django.apps import apps
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader

from games.engine.events.base import VERSION

LOOPBACK = ("127.0.0.1", "localhost", "::1")
#: Above the limit on a command, so that an oversized one gets an answer and not a closed socket.
MOST_FRAME_BYTES = 4 * 1024 * 1024


class CannotServe(Exception):
    pass


def public_url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.path.strip("/"):
        raise argparse.ArgumentTypeError("write it like https://umpire.example.org, with no path")
    return f"{parts.scheme}://{parts.netloc}"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", metavar="H", help="the address to listen on (default: loopback)")
    parser.add_argument("--port", metavar="N", type=int, default=8000, help="default: 8000")
    parser.add_argument("--data", metavar="DIR", type=Path, help="where games are kept")
    parser.add_argument("--lan", action="store_true", help="let phones on this network join")
    parser.add_argument(
        "--public-url", metavar="URL", type=public_url, help="the address of a proxy or tunnel"
    )


def lan_addresses() -> list[str]:
    """From the list of interfaces, the likeliest to be a home or club network first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips}
    usable = [ip for ip in found if isinstance(ip, str) and not ip_address(ip).is_loopback]
    return sorted(
        usable, key=lambda ip: (not ip.startswith("192.168."), not ip.startswith("10."), ip)
    )


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, OverflowError) as error:
        raise CannotServe(f"Cannot listen on {host}, port {port}: {error}. Try --port.") from error


def is_from_a_newer_version() -> bool:
    loader = MigrationLoader(connection)
    if set(loader.applied_migrations) - set(loader.disk_migrations):
        return True
    # Events can change with no migration.
    events = apps.get_model("games", "Event").objects
    return bool(loader.applied_migrations) and events.filter(version__gt=VERSION).exists()


def migrate() -> None:
    try:
        django.setup()
        if is_from_a_newer_version():
            raise CannotServe(
                "These games were saved by a newer version of Ghost Umpire. Nothing was changed: "
                "upgrade, or choose another directory with --data."
            )
        call_command("migrate", verbosity=0)
    except (OSError, DatabaseError) as error:
        raise CannotServe(f"Cannot open the saved games: {error}. Check --data.") from error
    connection.close()


def announce(local: str, lan: list[str], public: str | None) -> None:
    print(f"Ghost Umpire is at {public or (lan[0] if lan else local)}")
    if lan:
        segno.make(lan[0], micro=False).terminal(compact=True, border=2)
    for other in lan[1:]:
        print(f"If phones cannot reach that, try {other}")
    if not lan and not public:
        print("To let other devices join, start it with --lan.")
    print("Press Ctrl+C to stop. Games are kept.", flush=True)


def run(args: argparse.Namespace) -> int:
    host = args.host or ("0.0.0.0" if args.lan else "127.0.0.1")
    try:
        listener = listen(host, args.port)
        port, everywhere = listener.getsockname()[1], host in ("0.0.0.0", "::")
        named = f"[{host}]" if ":" in host else host
        addresses = lan_addresses() if everywhere else [] if host in LOOPBACK else [named]
        lan = [f"http://{address}:{port}" for address in addresses]
        settings = {
            "DATA": args.data,
            "PUBLIC_URL": args.public_url,
            "LAN_URLS": ",".join(lan),
            "HOSTS": None if host in LOOPBACK else "*",
        }
        os.environ.update({f"GHOST_UMPIRE_{k}": str(v) for k, v in settings.items() if v})
        os.environ["DJANGO_SETTINGS_MODULE"] = "umpire.settings"
        migrate()
    except CannotServe as error:
        print(error, file=sys.stderr)
        return 1
    announce(f"http://{'127.0.0.1' if everywhere else named}:{port}", lan, args.public_url)
    config = uvicorn.Config(
        "umpire.asgi:application",
        ws="websockets-sansio",
        ws_max_size=MOST_FRAME_BYTES,
        ws_per_message_deflate=False,
        # Paths can hold invitation codes (SE-17).
        access_log=False,
        log_config=None,
        lifespan="on",
        timeout_graceful_shutdown=3,
    )
    with suppress(KeyboardInterrupt):
        uvicorn.Server(config).run([listener])
    return 0
