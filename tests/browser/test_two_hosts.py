"""One office on two hosts with homes of their own, on real PostgreSQL, Redis and Neo4j."""

import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from itertools import count

import pytest
from playwright.sync_api import expect

from benchmarks.served import Served
from benchmarks.stacks import AWAIT_JOBS, GUIDE, QUEUE_JOB, Stack, cell, edition
from tests.browser.chat_page import ChatPage
from tests.browser.test_admin import SLOW, choose_file, press, wait_for_preview
from tests.servers.services import wait_until

ITEM = "居民身份证丢失补领"
FEE = f"{ITEM}要多少钱"
SWITCH_SECONDS = 5
USE_MODEL = """
from dataclasses import replace
from pathlib import Path
from chatbot.guides.publishing import move_pointer
from chatbot.training.model_store import save_model
model = save_model("understanding", Path({folder!r}), encoder="tiny")
move_pointer(lambda now: replace(now, model=model))
print(model)
"""

editions = count(1)


@pytest.fixture(scope="module")
def hosts(postgres, redis_server, neo4j_server, tmp_path_factory):
    """Started at the same moment on an empty database. One has two web processes, the other the worker."""
    folder = tmp_path_factory.mktemp("office")
    settings = Stack(postgres, redis_server, neo4j_server).new_office() | {"SHARED": folder / "shared"}
    both = (
        Served(folder / "a", WEB_PROCESSES=2, OWN_WORKER="off", **settings),
        Served(folder / "b", **settings),
    )
    with ExitStack() as running, ThreadPoolExecutor() as pool:
        list(pool.map(running.enter_context, both))
        (password,) = (host.password for host in both if hasattr(host, "password"))
        next(host for host in both if not hasattr(host, "password")).sign_in(password)
        assert [host.ask(FEE)["release"] for host in both] == [1, 1]
        both[0].publish(both[0].upload(f"{GUIDE}.csv", edition(0)))
        yield both


def publish(host):
    number = next(editions)
    host.publish(host.upload(f"{GUIDE}.csv", edition(number), replacing=GUIDE))
    return cell(ITEM, "fee", number)


def all_say(hosts, field, value):
    """Each request is a new connection, which any web process of its host may take."""

    def have_switched():
        with ThreadPoolExecutor(4) as pool:
            return {reply[field] for reply in pool.map(lambda host: host.ask(FEE), hosts * 8)} == {value}

    wait_until(have_switched, SWITCH_SECONDS)


def test_the_main_path_in_a_browser(hosts, chromium):
    one, other = hosts
    with chromium.new_context(base_url=one.address) as office, chromium.new_context() as phone:
        faults = []
        for context in (office, phone):
            context.on("weberror", lambda event: faults.append(event.error.message))
        desk, chat, number = office.new_page(), ChatPage(phone.new_page()), next(editions)
        desk.goto("/admin/")
        desk.locator("[name=username]").fill("admin")
        desk.locator("[name=password]").fill(one.password)
        desk.get_by_role("button", name="登录").click()
        press(desk, "上传指南")
        choose_file(desk, edition(number))
        desk.get_by_label(f"替换“{GUIDE}”").check()
        press(desk, "上传并继续")
        expect(desk.get_by_label("收费", exact=True)).to_have_value("fee", timeout=SLOW)
        press(desk, "确认并预览")
        wait_for_preview(desk)
        press(desk, "立即发布")
        expect(desk.get_by_text("发布成功")).to_be_visible(timeout=SLOW)
        all_say(hosts, "text", cell(ITEM, "fee", number))

        chat.open(other.address)
        expect(chat.ask(FEE).locator(".asked")).to_contain_text(cell(ITEM, "fee", number))
        expect(chat.ask("要什么材料").locator(".asked")).to_contain_text(cell(ITEM, "materials", number))
        chat.ask("养犬登记证怎么办理").get_by_role("button", name="给工作人员留言").click()
        chat.button("提交留言").click()
        expect(chat.page.locator(".ticket")).to_contain_text("待答复")

        desk.goto("/admin/tickets/ticket/")
        desk.get_by_role("link", name=re.compile("养犬登记证")).click()
        desk.get_by_label("答复内容").fill("请到辖区派出所办理。")
        desk.get_by_role("button", name="发送答复").click()
        expect(chat.page.locator(".ticket")).to_contain_text("请到辖区派出所办理。", timeout=SLOW)
        assert not faults


def test_every_process_follows_a_release_and_a_rollback_and_neo4j_gets_the_graph(hosts, neo4j_client):
    before = hosts[0].ask(FEE)["text"]
    all_say(hosts, "text", after := publish(hosts[1]))
    wait_until(lambda: neo4j_client.read("MATCH (a:Answer {text: $text}) RETURN a.key", text=after))
    hosts[0].roll_back()
    all_say(hosts, "text", before)


def test_any_host_continues_a_conversation(hosts):
    first = hosts[0].ask("夫妻投靠要什么材料")
    second = hosts[1].ask("那要多少钱", first["conversation"])
    assert (second["item"], second["intent"]) == ("夫妻投靠", "fee")
    assert len(hosts[0].post("/api/v1/history", conversation=second["conversation"])["turns"]) == 2


def test_hosts_that_label_one_text_at_once_take_turns(hosts):
    label = {"text": "蓝本本换红本本", "answers": [["夫妻投靠", ""]], "intents": ["fee"]}
    hosts[0].use_admin_api()
    hosts[1].browser.addheaders = hosts[0].browser.addheaders
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda host: host.post("/api/v1/admin/labels", labels=[label]), hosts * 12))
    assert len(hosts[1].get("/api/v1/admin/labels")["items"]) == 1
    wait_until(
        lambda: {host.ask(label["text"])["item"] for host in hosts * 4} == {"夫妻投靠"}, SWITCH_SECONDS
    )


def test_without_redis_answers_go_on_and_a_job_waits_for_the_other_hosts_worker(hosts, redis_server):
    redis_server.kill()
    try:
        hosts[0].shell(QUEUE_JOB)
        for host in hosts:
            assert host.ask(f"{ITEM}去哪里办")["item"] == ITEM
            assert host.get("/api/v1/home")["popular"]
    finally:
        redis_server.start()
    assert hosts[0].shell(AWAIT_JOBS) == "1"


def test_the_first_questions_after_a_restart_of_postgresql_are_answered_and_stored(hosts, postgres):
    postgres.kill()
    postgres.start()
    replies = [host.ask(FEE) for host in hosts * 10]
    assert all(reply["item"] == ITEM and reply["turn"] for reply in replies)


def test_every_process_follows_a_new_model(hosts, model_files):
    all_say(hosts, "model", hosts[1].shell(USE_MODEL.format(folder=str(model_files[0]))))


def test_web_processes_that_die_are_started_again(hosts):
    for process in hosts[0].children("serve"):
        process.kill()
    assert hosts[0].ask(FEE)["item"] == ITEM
    wait_until(lambda: len(hosts[0].children("serve")) == 2)
