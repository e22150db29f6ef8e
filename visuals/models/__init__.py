from visuals.models.aid import VisualAid
from visuals.models.assessment import Assessment
from visuals.models.fence import Fence
from visuals.models.review import Review
from visuals.models.revision import Drawing, Revision

__all__ = ["Assessment", "Drawing", "Fence", "Review", "Revision", "VisualAid"]
