import pytest

from chatbot import files
from chatbot.ops.backup.saving import back_up
from tests.chatbot.ops.backup.office import fill_empty_tables


@pytest.fixture
def office(transactional_db, settings, tmp_path):
    """In a home of its own, since a restore deletes files."""
    settings.HOME = settings.SHARED = tmp_path / "home"
    settings.MEDIA_ROOT = settings.HOME / "files"
    (weights := tmp_path / "weights").write_bytes(bytes(range(256)) * 8)
    files.store("models/one/model.onnx", weights)
    files.store("derived/graph-1", weights)
    fill_empty_tables()


@pytest.fixture
def backup(office, tmp_path):
    back_up(path := tmp_path / "office.zip")
    return path
