from datetime import timedelta

import pytest
from django.contrib.auth.models import User
from django.db.models import F
from django.test import Client

from chatbot.security import limits
from chatbot.security.models import FailedLogin

RIGHT, WRONG = "a-long-passphrase", "a-slip"
SIGNED_IN, TRY_AGAIN, LOCKED = 302, 200, 429


@pytest.fixture(autouse=True)
def clerks(db):
    for name in ("小王", "li"):
        User.objects.create_user(name, password=RIGHT, is_staff=True)


def sign_in(name, password, browser=None, **extra):
    browser = browser or Client()
    browser.cookies.pop("sessionid", None)
    return browser.post("/admin/login/", {"username": name, "password": password}, **extra).status_code


def lock(name, browser=None):
    assert [sign_in(name, WRONG, browser) for _ in range(5)] == [TRY_AGAIN] * 4 + [LOCKED]


def test_a_lock_holds_for_one_account_at_one_address(settings):
    settings.RATE_LIMIT = False
    lock("li")
    assert sign_in("li", RIGHT) == sign_in(" ｌｉ", RIGHT) == LOCKED
    assert sign_in("li", RIGHT, HTTP_X_FORWARDED_FOR="192.0.2.1") == LOCKED
    assert sign_in("小王", RIGHT) == sign_in("li", RIGHT, REMOTE_ADDR="192.0.2.1") == SIGNED_IN
    assert WRONG not in str(FailedLogin.objects.values())


def test_a_lock_ends_by_itself_however_often_it_is_tried():
    lock("li")
    FailedLogin.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=14))
    assert sign_in("li", WRONG) == LOCKED
    FailedLogin.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=2))
    assert sign_in("li", RIGHT) == SIGNED_IN


def test_a_visitor_on_the_same_address_cannot_lock_a_clerks_own_browser_out(monkeypatch):
    desk = Client()
    assert sign_in("小王", RIGHT, desk) == SIGNED_IN
    lock("小王")
    monkeypatch.setattr(limits, "LOGINS_PER_MINUTE", 6)
    assert sign_in("nobody", WRONG) == LOCKED
    assert sign_in("小王", RIGHT, desk) == SIGNED_IN


def test_a_known_browser_has_no_more_guesses_and_none_at_other_accounts():
    desk = Client()
    sign_in("小王", RIGHT, desk)
    lock("li")
    assert sign_in("li", RIGHT, desk) == LOCKED
    lock("小王", desk)


def test_an_administrator_unlocks_an_account(admin_client):
    lock("li")
    assert "15 分钟" in Client().post("/admin/login/", {"username": "li", "password": RIGHT}).text
    assert "已锁定" in admin_client.get("/admin/security/failedlogin/").text
    admin_client.post(f"/admin/security/failedlogin/{FailedLogin.objects.get().pk}/unlock/")
    assert sign_in("li", RIGHT) == SIGNED_IN


@pytest.mark.parametrize("name", ["", "a\x00b", "名" * 5000])
def test_an_odd_name_is_an_ordinary_failure(name):
    assert sign_in(name, WRONG) == TRY_AGAIN
