"""A throwaway Django project on SQLite, for the two admin sites."""

import secrets
from pathlib import Path

import django
from django.conf import settings
from django.core.management import call_command

_CONTRIB = ["auth", "contenttypes", "sessions", "messages", "staticfiles"]
_MIDDLEWARE = [
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
_PROCESSORS = [
    "django.contrib.auth.context_processors.auth",
    "django.contrib.messages.context_processors.messages",
    "django.template.context_processors.request",
]


def create(folder: Path, password: str, apps: list[str], **more: object) -> None:
    """The launcher itself is the URL configuration: it fills in its `urlpatterns` after this."""
    templates = {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {"context_processors": _PROCESSORS},
    }
    database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": folder / "db.sqlite3",
        # Scenarios run side by side, so requests take turns at the database.
        "ATOMIC_REQUESTS": True,
        "OPTIONS": {"transaction_mode": "IMMEDIATE", "timeout": 30},
    }
    settings.configure(
        INSTALLED_APPS=apps + [f"django.contrib.{name}" for name in _CONTRIB],
        MIDDLEWARE=_MIDDLEWARE,
        TEMPLATES=[templates],
        DATABASES={"default": database},
        ROOT_URLCONF="__main__",
        STATIC_URL="/static/",
        SECRET_KEY=secrets.token_hex(),
        DEBUG=True,  # So that the development server serves static files.
        # A slow hash would be most of a sign-in's time.
        PASSWORD_HASHERS=["django.contrib.auth.hashers.MD5PasswordHasher"],
        **more,
    )
    django.setup()
    call_command("migrate", verbosity=0, skip_checks=True)

    from django.contrib.auth.models import User

    User.objects.create_superuser("admin", "admin@example.test", password)


def serve(port: int) -> None:
    call_command("runserver", f"127.0.0.1:{port}", use_reloader=False)
