"""One module a rule. Adding one is a module here and a line in `RULES`."""

from collections.abc import Callable, Iterable

from visuals.rules.find import Find
from visuals.rules.patterns.counted import counted
from visuals.rules.patterns.dates import dates
from visuals.rules.patterns.defined_terms import defined_terms
from visuals.rules.patterns.drafts import drafts
from visuals.rules.patterns.lists import lists
from visuals.rules.patterns.numbered_steps import numbered_steps
from visuals.rules.patterns.numeric_tables import numeric_tables
from visuals.rules.patterns.paired_headings import paired_headings
from visuals.rules.patterns.shared_fields import shared_fields
from visuals.rules.patterns.stated_maths import stated_maths
from visuals.rules.reading import Reading

RULES: list[Callable[[Reading], Iterable[Find]]] = [
    defined_terms,
    counted,
    numeric_tables,
    stated_maths,
    lists,
    dates,
    numbered_steps,
    paired_headings,
    shared_fields,
    drafts,
]
