import subprocess

from tests.chatbot.server.test_serve import WENBAN, environment


def wenban(home, *arguments, **settings):
    command, env = [*WENBAN, *map(str, arguments)], environment(home, AUTO_TRAIN="off", **settings)
    return subprocess.run(command, env=env, capture_output=True, text=True, timeout=600)
