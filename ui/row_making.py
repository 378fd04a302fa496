"""Makes models of what a prebuilt query has read. How to do so is worked out once, and not for each row."""

from typing import Any

from django.db import DEFAULT_DB_ALIAS
from django.db.models import Model
from django.db.models.base import ModelState
from django_fsm import ConcurrentTransitionMixin


class RowMaker:
    """For one model in a query, and through it those that were joined to it with `select_related`.

    `select` and `klass_info` are as Django's compiler leaves them. A test holds each model's rows to Django's own.
    """

    def __init__(self, select: list[Any], klass_info: dict[str, Any], annotations: dict[str, int]) -> None:
        self.model: type[Model] = klass_info["model"]
        places = klass_info["select_fields"]
        self.columns = slice(places[0], places[-1] + 1)
        self.names = [column.target.attname for column, *_ in select[self.columns]]
        self.key_place = places[self.names.index(self.model._meta.pk.attname)]
        self.reads_itself = any("from_db" in vars(base) for base in self.model.__mro__ if base is not Model)
        self.has_states = issubclass(self.model, ConcurrentTransitionMixin)
        self.annotations = annotations
        self.joined = [
            (RowMaker(select, joined, {}), joined["local_setter"], joined["remote_setter"])
            for joined in klass_info.get("related_klass_infos", [])
        ]

    def make(self, record: Any) -> Any:
        row = self._by_itself(record[self.columns])
        for maker, give_to_row, give_row_to in self.joined:
            if record[maker.key_place] is None:
                give_to_row(row, None)
            else:
                other = maker.make(record)
                give_to_row(row, other)
                give_row_to(other, row)
        for name, place in self.annotations.items():
            setattr(row, name, record[place])
        return row

    def _by_itself(self, values: Any) -> Any:
        if self.reads_itself:
            return self.model.from_db(DEFAULT_DB_ALIAS, self.names, values)
        # `Model.__init__` would only set each of these in turn, and send two signals that nothing here listens to.
        row: Any = object.__new__(self.model)
        vars(row).update(zip(self.names, values, strict=True))
        row._state = state = ModelState()
        state.db, state.adding, state.fields_cache = DEFAULT_DB_ALIAS, False, {}
        if self.has_states:
            row._update_initial_state()
        return row
