"""Stand-ins and contract checks, for testing what you build on Surefoot."""

from surefoot.agent.models.fake import FakeModel
from surefoot.tools.simulation.app import FakeApp
from surefoot.tools.simulation.input import Fault
from surefoot.tools.simulation.surface import SimulatedSurface
from surefoot.tools.surface_contract import check_surface

__all__ = ["FakeApp", "FakeModel", "Fault", "SimulatedSurface", "check_surface"]
