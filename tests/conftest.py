import socket
import threading
from dataclasses import asdict, replace

import pytest

from chatbot.chat import load
from chatbot.desk.replies.ranking import RETRIEVER
from chatbot.guides import publishing
from chatbot.training.jobs import COMMENTS, UNDERSTANDING
from chatbot.training.model_store import save_model
from nlp.examples import catalogue_examples
from tests.made_up_letters import made_up_letters

pytest_plugins = ["tests.servers.fixtures", "tests.tiny_ltp"]


@pytest.fixture(autouse=True)
def calm(monkeypatch):
    """One test's rush must not make the next skip its fallback."""
    monkeypatch.setattr(load, "_rush_until", 0.0)


@pytest.fixture
def sample_guide(transactional_db):
    publishing.publish_sample()


@pytest.fixture
def publish_rows(transactional_db):
    def publish(rows, name="测试指南"):
        return publishing.publish_rows(name, rows)

    return publish


@pytest.fixture(scope="session")
def site():
    """The address of a real uvicorn in this process, which sees the test's database and settings."""
    import uvicorn

    from chatbot.asgi import application

    config = uvicorn.Config(
        application, lifespan="off", log_config=None, proxy_headers=False, timeout_graceful_shutdown=2
    )
    server = uvicorn.Server(config)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.start()
        yield address
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="session")
def tiny_encoder(tmp_path_factory):
    """A real BERT of one narrow layer, with random weights, saved as a hub model would be."""
    import torch
    from transformers import BertConfig, BertModel, BertTokenizer

    folder = tmp_path_factory.mktemp("tiny-encoder")
    characters = sorted({character for example in catalogue_examples() for character in example.text})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    BertTokenizer(vocab={token: place for place, token in enumerate(tokens)}).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"hidden_size": 32, "intermediate_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2}
    BertModel(BertConfig(vocab_size=len(tokens), **sizes)).save_pretrained(folder)
    return str(folder)


@pytest.fixture(scope="session")
def quick_recipe():
    from nlp.understanding.fitting import Recipe

    return Recipe(epochs=0.2, learning_rate=3e-3, frozen_layers=0)


@pytest.fixture(scope="session")
def model_files(tiny_encoder, quick_recipe, tmp_path_factory):
    """The folder of a really trained and exported model, and how it validated."""
    from nlp.understanding.making import make_model
    from nlp.understanding.validation import Validation

    folder, examples = tmp_path_factory.mktemp("model"), catalogue_examples()
    validation = Validation(examples)
    verdict = make_model(tiny_encoder, examples, validation, quick_recipe, folder, lambda share: None)
    return folder, {
        **asdict(verdict),
        "examples": len(validation.examples),
        "replaced": asdict(validation.judge_starter()),
    }


@pytest.fixture
def trained_model(sample_guide, model_files):
    """That model, live on the sample guide."""
    folder, figures = model_files
    model = save_model(UNDERSTANDING, folder, encoder="tiny", figures=figures)
    publishing.move_pointer(lambda now: replace(now, model=model))
    return model


@pytest.fixture(scope="session")
def retriever_recipe():
    from nlp.comments.fitting import Recipe

    return Recipe(letters=80, pretraining_letters=12, learning_rate=1e-3)


@pytest.fixture(scope="session")
def retriever_files(tiny_encoder, retriever_recipe, tmp_path_factory):
    """The folder of a comment retriever that was really trained on `made_up_letters`."""
    from nlp.comments.making import make_retriever

    folder = tmp_path_factory.mktemp("retriever")
    make_retriever(tiny_encoder, made_up_letters(), [], retriever_recipe, folder, str)
    return folder


@pytest.fixture
def lenient_rejection(monkeypatch):
    """A tiny encoder with random weights is never as sure as a real one."""
    monkeypatch.setattr("nlp.comments.rejection.SHOW_AT", 0.5)


@pytest.fixture
def trained_retriever(transactional_db, retriever_files, lenient_rejection):
    """That retriever, live."""
    RETRIEVER.forget()
    yield save_model(COMMENTS, retriever_files, encoder="tiny")
    RETRIEVER.forget()
