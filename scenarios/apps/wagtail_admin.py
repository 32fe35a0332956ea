# /// script
# requires-python = ">=3.11"
# dependencies = ["django==5.2.20", "wagtail==8.1.1"]
# ///
"""The Wagtail admin at /admin/. State: FOLDER/db.sqlite3."""

import django_project
from launching import fresh_start

port, folder, password = fresh_start()
parts = ["admin", "documents", "images", "search", "sites", "users"]
django_project.create(
    folder,
    password,
    [*(f"wagtail.{part}" for part in parts), "wagtail", "django_filters", "modelcluster", "taggit"],
    MEDIA_ROOT=folder / "media",
    TIME_ZONE="UTC",
    EMAIL_BACKEND="django.core.mail.backends.locmem.EmailBackend",
    WAGTAIL_SITE_NAME="Scenario site",
    WAGTAILADMIN_BASE_URL=f"http://127.0.0.1:{port}",
    # Both of these would call other hosts.
    WAGTAIL_ENABLE_UPDATE_CHECK=False,
    WAGTAIL_GRAVATAR_PROVIDER_URL=None,
)

from django.urls import include, path  # noqa: E402 - these need the settings
from wagtail.models import Page  # noqa: E402

Page.is_creatable = True  # In place of the page types that a real site defines.

urlpatterns = [path("admin/", include("wagtail.admin.urls")), path("", include("wagtail.urls"))]
django_project.serve(port)
