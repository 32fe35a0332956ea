# /// script
# requires-python = ">=3.11"
# dependencies = ["django==5.2.20"]
# ///
"""The Django admin at /admin/, with a few users and groups. State: FOLDER/db.sqlite3."""

import django_project
from launching import fresh_start

port, folder, password = fresh_start()
django_project.create(folder, password, ["django.contrib.admin"])

from django.contrib import admin  # noqa: E402 - these need the settings
from django.contrib.auth.models import Group, User  # noqa: E402
from django.urls import path  # noqa: E402

urlpatterns = [path("admin/", admin.site.urls)]
User.objects.bulk_create(
    User(username=name, email=f"{name}@example.test", password="!")
    for name in ("editor", "editor2", "viewer")
)
Group.objects.bulk_create(Group(name=name) for name in ("Editors", "Senior Editors", "Support"))
django_project.serve(port)
