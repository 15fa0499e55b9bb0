"""The networks by name."""

from crowdgauge_models.networks.crowdnet import Crowdnet
from crowdgauge_models.networks.cs_svm import CsSvm
from crowdgauge_models.networks.csrnet import Csrnet, CsrnetWithNorms
from crowdgauge_models.networks.heavy import Heavy
from crowdgauge_models.networks.light import Light
from crowdgauge_models.networks.light_state import LightState, ThinState
from crowdgauge_models.networks.mcnn import Mcnn
from crowdgauge_models.networks.msmcnn import Msmcnn
from crowdgauge_models.networks.network import Network
from crowdgauge_models.networks.sdcnet import HallSdcnet, Sdcnet
from crowdgauge_models.networks.thin import Thin
from crowdgauge_models.networks.vgg16_state import Vgg16State

NETWORKS: dict[str, type[Network]] = {
    "light": Light,
    "thin": Thin,
    "heavy": Heavy,
    "light-state": LightState,
    "thin-state": ThinState,
    "vgg16-state": Vgg16State,
    "mcnn": Mcnn,
    "msmcnn": Msmcnn,
    "crowdnet": Crowdnet,
    "csrnet": Csrnet,
    "csrnet-bn": CsrnetWithNorms,
    "sdcnet": Sdcnet,
    "sdcnet-hall": HallSdcnet,
    "cs-svm": CsSvm,
}
# The networks that `adapt` can start from. Each has a twin for states, named with `-state`.
BODIES = ("light", "thin")


def on_body_of(network: str, other: str) -> str:
    """Name the network that does the job of one on the body of the other, where both have one."""
    (body, dash, job), (others, _, _) = network.partition("-"), other.partition("-")
    return others + dash + job if body in BODIES and others in BODIES else network
