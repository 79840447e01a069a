from tests.chatbot.guides.conftest import editor, publisher, work_in_this_thread

__all__ = ["editor", "publisher", "work_in_this_thread"]
