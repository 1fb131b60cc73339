"""Train the small network that reads an embedder's token states."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from claims.detection.scoring import Array, Weights

_WIDTH = 128
_BATCH = 64
_EPOCHS = 3

States = Sequence[NDArray[np.float16]]


class Network(nn.Module):
    """Max-pooling lets one factual clause count, however much talk surrounds it."""

    def __init__(self, state_width: int, cue_width: int) -> None:
        super().__init__()
        self.project = nn.Linear(state_width, _WIDTH)
        self.mix = nn.Linear(3 * _WIDTH, _WIDTH)
        self.decide = nn.Linear(2 * _WIDTH + cue_width, 1)
        self.dropout = nn.Dropout(0.3)

    def forward(self, states: Tensor, mask: Tensor, cues: Tensor) -> Tensor:
        tokens = self.project(states).relu() * mask
        padded = functional.pad(tokens, (0, 0, 1, 1))
        windows = torch.cat([padded[:, :-2], tokens, padded[:, 2:]], dim=-1)
        tokens = (tokens + self.mix(windows).relu()) * mask
        pooled = torch.cat([tokens.amax(1), tokens.sum(1) / mask.sum(1)], dim=-1)
        logits: Tensor = self.decide(torch.cat([self.dropout(pooled), cues], dim=-1))
        return logits[:, 0]


def fit_network(states: States, cues: Array, labels: Array, importance: Array) -> Weights:
    torch.manual_seed(0)
    shuffler = random.Random(0)
    network = Network(states[0].shape[1], cues.shape[1])
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    steps = _EPOCHS * -(-len(states) // _BATCH)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 1.5e-3, total_steps=steps, pct_start=0.1, anneal_strategy="linear"
    )
    for _ in range(_EPOCHS):
        for batch in _batches(states, shuffler):
            rows = [torch.from_numpy(states[index]) for index in batch]
            padded = nn.utils.rnn.pad_sequence(rows, batch_first=True).float()
            lengths = torch.tensor([len(row) for row in rows])
            mask = (torch.arange(padded.shape[1]) < lengths[:, None])[..., None]
            loss = functional.binary_cross_entropy_with_logits(
                network(padded, mask, torch.from_numpy(cues[batch])),
                torch.from_numpy(labels[batch]),
                weight=torch.from_numpy(importance[batch]),
            )
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
    return {name: values.numpy() for name, values in network.state_dict().items()}


def _batches(states: States, shuffler: random.Random) -> list[list[int]]:
    """Sentences of like length go together, which halves the padding."""
    order = sorted(range(len(states)), key=lambda i: len(states[i]) + 8 * shuffler.random())
    batches = [order[first : first + _BATCH] for first in range(0, len(order), _BATCH)]
    shuffler.shuffle(batches)
    return batches
