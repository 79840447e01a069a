import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from environ import Env

from chatbot import files
from chatbot.locks import lock
from chatbot.server import services


@pytest.mark.parametrize(
    "url", ["db.example", "mysql://wenban:s3cret@db/wenban", "postgresql://wenban:s3cret/x@db/wenban"]
)
def test_a_bad_address_is_named_without_its_password(url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", url)
    with pytest.raises(ImproperlyConfigured, match="WENBAN_DATABASE_URL must look like") as refusal:
        services.address(Env(), "DATABASE_URL")
    assert "s3cret" not in str(refusal.value)


def test_an_address_keeps_its_password_and_options(tmp_path):
    database = services.database("postgresql://wenban:a%2Fb@db:5433/office?sslmode=require", tmp_path)
    assert (database["PASSWORD"], database["PORT"], database["NAME"]) == ("a/b", 5433, "office")
    assert database["OPTIONS"]["sslmode"] == "require"


def test_a_write_that_is_cut_short_leaves_the_old_file_and_nothing_else(settings, tmp_path):
    class Cut(ContentFile):
        def read(self, size=-1):
            raise OSError("No space left on device")

    settings.MEDIA_ROOT = tmp_path
    default_storage.save("uploads/guide", ContentFile(b"old"))
    with pytest.raises(OSError, match="No space"):
        default_storage.save("uploads/guide", Cut(b"new"))
    assert [path.read_bytes() for path in tmp_path.rglob("*") if path.is_file()] == [b"old"]


def test_a_built_file_does_not_wait_for_another_and_leaves_the_cache_with_the_store(db):
    path = files.derive("note-1", lambda path: path.write_text("one"))
    with lock("derived/note"):
        assert files.derive("note-1", pytest.fail) == path
    files.prune_cache()
    assert path.exists()
    default_storage.delete("derived/note-1.sha256")
    files.prune_cache()
    assert not path.exists()


def test_a_model_that_another_host_removed_leaves_the_cache_with_its_subfolders(tmp_path):
    (tmp_path / "weights").write_text("one")
    files.store(name := "models/folder/spans/weights", tmp_path / "weights")
    path = files.fetch(name)
    files.prune_cache()
    assert path.exists()
    default_storage.delete(f"{name}.sha256")
    files.prune_cache()
    assert not path.exists()
