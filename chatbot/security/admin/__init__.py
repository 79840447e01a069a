"""Each registers its page, which offers it to the sidebar."""

from chatbot.security.admin import logins, tokens

__all__ = ["logins", "tokens"]
