"""Whether a project has any rows of a kind. Most have no appeal, variance or guarantee, and every action would look."""

from typing import Any

from django.db.models import Model, QuerySet

from ui.prebuilt import Gap, Prebuilt

OF_REVIEW = "review__application__project"
OF_PERMIT = f"permit__{OF_REVIEW}"


def has_any(rows: type[Model], owner: Model, path: str = "project") -> bool:
    """`path` leads from the rows to their `owner`."""
    return bool(_first_key(owner, model=rows, path=path))


@Prebuilt
def _first_key(owner: Gap, *, model: type[Model], path: str) -> QuerySet[Any, Any]:
    return model._base_manager.filter(**{path: owner}).order_by().values_list("pk")[:1]
