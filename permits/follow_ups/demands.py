"""What the ordinance and the fee schedule ask of a review, in a form that can be compared before and after."""

from dataclasses import dataclass
from decimal import Decimal

from ordinances.standards import Result
from permits.applications import fees
from permits.review.models import Review
from records.act import Act


@dataclass(frozen=True)
class Demands:
    """What the ordinance and the fee schedule ask of one review, given the facts at one moment.

    `contents` are the parts of the plan and the required files. `standards` has the rule of each that applies.
    """

    fee: Decimal | None
    contents: list[str]
    standards: dict[str, str]

    @classmethod
    def of(cls, act: Act, review: Review) -> "Demands":
        contents = [f"{part.title} ({part.cite})" for part in review.plan_parts]
        for kind in review.pack.files_for([review.permit_kind], review.site).values():
            if kind.required:
                contents.append(f"{kind.label} ({kind.cite})")
        standards = {}
        for line in review.lines:
            if line.check.result != Result.EXEMPT:
                standards[f"{line.check.standard.title} ({line.check.cite})"] = line.check.required_in_words
        return cls(fees.scheduled(act.village, review), contents, standards)

    def changes_since(self, before: "Demands") -> list[str]:
        lines = [f"Now required: {item}." for item in self.contents if item not in before.contents]
        for title, rule in self.standards.items():
            if title not in before.standards:
                lines.append(f"This standard now applies: {title}.")
            elif rule and rule != before.standards[title]:
                lines.append(f"This standard has changed: {title}. Required: {rule.lower()}.")
        lines += [f"No longer required: {item}." for item in before.contents if item not in self.contents]
        lines += [f"No longer applies: {title}." for title in before.standards if title not in self.standards]
        return lines
