import numpy as np
import pytest

from claims.detection.scoring import _network_logit


def test_the_numpy_network_agrees_with_the_trained_one_despite_padding():
    import torch

    from claims.detection.training.network import Network

    torch.manual_seed(0)
    network = Network(state_width=12, cue_width=3).eval()
    states, cues = torch.randn(1, 9, 12), torch.randn(1, 3)
    mask = (torch.arange(9) < 5)[None, :, None]
    weights = {name: values.numpy() for name, values in network.state_dict().items()}

    alone = _network_logit(weights, np.asarray(states[0, :5]), np.asarray(cues[0]))

    assert alone == pytest.approx(network(states, mask, cues).item(), abs=1e-5)
