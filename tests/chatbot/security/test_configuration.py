import os
import subprocess
import sys

import pytest
from django.core.exceptions import ImproperlyConfigured

from chatbot.security.configuration import networks, origins

BEHIND_TLS = """
import django
from django.core.management import call_command
from django.test import Client

django.setup()
call_command("check", deploy=True, fail_level="WARNING")
browser = Client(headers={"Host": "ask.example.org"})
assert browser.get("/ticket/").url == "https://ask.example.org/ticket/"
page = browser.get("/admin/login/", headers={"X-Forwarded-Proto": "https"})
assert page.status_code == 200 and page.cookies["csrftoken"]["secure"]
assert page["Strict-Transport-Security"].startswith("max-age=31536000")
"""


def test_one_setting_makes_the_deployment_check_clean(tmp_path):
    own = {
        "DJANGO_SETTINGS_MODULE": "chatbot.settings",
        "WENBAN_HOME": str(tmp_path),
        "WENBAN_PUBLIC_URL": "https://ask.example.org",
    }
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("WENBAN_")}
    done = subprocess.run(
        [sys.executable, "-c", BEHIND_TLS], env=inherited | own, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    assert "no issues (0 silenced)" in done.stdout


def test_origins_are_written_as_browsers_write_them():
    typed = ["https://WWW.Example.gov.cn:443/", " http://10.0.0.1:8080"]
    assert origins("X", typed) == ["https://www.example.gov.cn", "http://10.0.0.1:8080"]


@pytest.mark.parametrize(
    "value", ["*", "example.org", "https://*.example.org", "https://a.example; script-src *"]
)
def test_a_loose_setting_stops_the_start(value):
    for read in (origins, networks):
        with pytest.raises(ImproperlyConfigured, match="WENBAN_X"):
            read("WENBAN_X", [value])


def test_only_allowed_sites_may_call_the_open_api_from_their_pages(client, settings):
    settings.CORS_ALLOWED_ORIGINS = ["https://portal.example"]

    def may(origin, path):
        asked = client.options(path, headers={"Origin": origin, "Access-Control-Request-Method": "POST"})
        return "Access-Control-Allow-Origin" in asked

    assert may("https://portal.example", "/api/v1/ask") and may(
        "https://portal.example", "/v1/chat/completions"
    )
    assert not may("https://other.example", "/api/v1/ask")
    assert not may("https://portal.example", "/api/v1/admin/tickets")
