"""What the admin calls share: the token check, the shape of a fault, and paging."""

from collections.abc import Callable
from typing import Annotated, Any, Generic, TypeVar

from django.contrib.auth.models import User
from django.db.models import QuerySet
from django.http import HttpRequest
from ninja.errors import AuthorizationError
from ninja.security import HttpBearer
from pydantic import AfterValidator, BaseModel, Field

from chatbot.chat.service import clean_input
from chatbot.security.api_tokens import holder_of

Item = TypeVar("Item")
Id = Annotated[int, Field(ge=0, le=2**53)]
Text = Annotated[str, AfterValidator(clean_input)]


class Token(HttpBearer):
    """Checked before the body is read. A session cookie counts for nothing here, so there is no CSRF."""

    def __init__(self, permission: str) -> None:
        super().__init__()
        self.permission = permission

    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        if user := holder_of(token):
            if not user.has_perm(self.permission):
                raise AuthorizationError(message=f"This token's account lacks {self.permission}")
            request.user = user
        return user


def needs(permission: str = "superuser") -> Token:
    """No group can hold the default, so a call that names no permission is closed."""
    return Token(permission)


class Problem(BaseModel):
    message: str


def gives(shape: Any, status: int = 200) -> dict[Any, Any]:
    return {status: shape, frozenset({400, 401, 403, 404, 409, 413}): Problem}


class Window(BaseModel):
    after: Id = Field(0, description="`next` of the page before")
    limit: int = Field(100, ge=1, le=500)


class Page(BaseModel, Generic[Item]):
    items: list[Item]
    next: int | None = Field(description="Null on the last page")


def page_of(found: QuerySet[Any], window: Window, shown: Callable[[Any], object]) -> dict[str, Any]:
    """By id, oldest first: rows that arrive while a caller reads move nothing between pages."""
    rows = list(found.filter(pk__gt=window.after).order_by("pk")[: window.limit + 1])
    page = rows[: window.limit]
    return {"items": list(map(shown, page)), "next": page[-1].pk if len(rows) > len(page) else None}
