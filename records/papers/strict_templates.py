"""Loads the templates of papers so that a name that is not there is an error, where a page would show a blank.

Only what is printed or looped over is strict. An `if` can still ask whether something is there, and looking inside
None gives a blank, as for the address of a violation on which nobody is named yet.
"""

from typing import Any

from django.template import Context, Template, Variable, VariableDoesNotExist
from django.template.base import FilterExpression, VariableNode
from django.template.defaulttags import ForNode
from django.template.loaders import base, cached

from records.papers.kinds import BadPaper


class _StrictVariable(Variable):
    def resolve(self, context: Context | Any) -> Any:
        try:
            return super().resolve(context)
        except VariableDoesNotExist as error:
            _, looked_in = error.params  # type: ignore[misc]
            if looked_in is None:
                raise
            raise BadPaper(
                f"The template {context.template_name} asks for “{self.var}”, and it is not there."
            ) from None


def _make_strict(expression: FilterExpression) -> None:
    if isinstance(expression.var, Variable):
        expression.var = _StrictVariable(expression.var.var)


class _Strict(base.Loader):
    def get_template(self, template_name: str, skip: Any = None) -> Template:
        template = super().get_template(template_name, skip)
        for node in template.nodelist.get_nodes_by_type(VariableNode):
            _make_strict(node.filter_expression)  # type: ignore[attr-defined]
        for node in template.nodelist.get_nodes_by_type(ForNode):
            _make_strict(node.sequence)  # type: ignore[attr-defined]
        return template


class Loader(cached.Loader, _Strict):
    """The cache comes first, so each template is made strict once."""
