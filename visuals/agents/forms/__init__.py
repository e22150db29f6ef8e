"""The kinds that a model can make. A new one is a module here, an example in `prompts/` and a line below."""

from visuals.agents.engine import GraphicType
from visuals.agents.forms.chart import ChartForm
from visuals.agents.forms.form import Form as Form
from visuals.agents.forms.function_graph import FunctionGraphForm
from visuals.agents.forms.geometry import GeometryForm
from visuals.agents.forms.graph import GraphForm
from visuals.agents.forms.mermaid import MermaidForm
from visuals.agents.forms.plane import PlaneForm
from visuals.agents.forms.process import ProcessForm
from visuals.agents.forms.sketch import SketchForm
from visuals.agents.forms.svg import SvgForm
from visuals.agents.forms.table import TableForm
from visuals.agents.forms.timeline import TimelineForm
from visuals.agents.forms.tree import TreeForm

# In order of preference, where several draw the same graphic type.
FORMS: list[type[Form]] = [
    TableForm,
    ProcessForm,
    TreeForm,
    TimelineForm,
    GraphForm,
    ChartForm,
    FunctionGraphForm,
    SketchForm,
    GeometryForm,
    PlaneForm,
    MermaidForm,
    SvgForm,
]


def forms_for(graphic_type: GraphicType) -> list[type[Form]]:
    return [form for form in FORMS if graphic_type in form.graphic_types]


def form_of(kind: object) -> type[Form] | None:
    return next((form for form in FORMS if form.kind_name() == kind), None)


def drawable_types() -> list[GraphicType]:
    return list(dict.fromkeys(graphic_type for form in FORMS for graphic_type in form.graphic_types))


def graphic_type_guide() -> str:
    return "\n".join(f"- {name}: {forms_for(name)[0].graphic_types[name]}" for name in drawable_types())
