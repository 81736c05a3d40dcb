"""The networks of `solvers/ttr/engine/network.py` in PyTorch, with a critic for training."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from solvers.ttr.engine import features as f
from solvers.ttr.engine.records import ACTION_FEATURES, LAYERS, STATE_FEATURES, TICKET_FEATURES

# The first policy, before any learning: follow the plan.
FIRST_TASTE = {
    f.IS_CLAIM: -6.0,
    f.IN_CORE: 1.0,
    f.IN_EXTRAS: 4.0,
    f.SAVING: 4.5,
    f.LOSS: 0.1,
    f.GAIN: 0.25,
    f.WILD_PAID: -0.7,
    f.STRANDS: -0.5,
    f.TUNNEL_RISK: -2.0,
    f.DRAWS_SAVED: 1.0,
    f.CORE_DRAWS_SAVED: 0.5,
    f.IS_DRAW: 0.5,
    f.IS_TAKE: -1.0,
    f.IS_WILD: -2.0,
    f.IS_TICKETS: -4.5,
    f.IS_STATION: -1.0,
    f.IS_IDLE: -4.0,
    f.SLACK: 0.3,
    f.KEPT: -0.5,
}


class Model(nn.Module):  # type: ignore[misc]
    """Inputs are standardised here. `layers` folds that into the weights, which take them raw."""

    def __init__(self) -> None:
        super().__init__()
        self.linear = nn.ModuleDict({name: nn.Linear(*shape) for name, shape in LAYERS.items()})
        # It also sees the strongest opponent's hand and plan, so it knows at once when a cut hurt.
        seen = 2 * STATE_FEATURES + ACTION_FEATURES
        self.critic = nn.Sequential(
            nn.Linear(seen, 128), nn.ReLU(), nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 2)
        )
        for name, size in (("state", STATE_FEATURES), ("clue", TICKET_FEATURES)):
            self.register_buffer(f"{name}_mean", torch.zeros(size))
            self.register_buffer(f"{name}_scale", torch.ones(size))
        self.register_buffer("action_scale", torch.ones(ACTION_FEATURES))
        self.register_buffer("first_taste", torch.zeros(ACTION_FEATURES))
        self.first_taste[list(FIRST_TASTE)] = torch.tensor(list(FIRST_TASTE.values()))
        for name in ("taste", "logit", "belief"):
            nn.init.zeros_(self.linear[name].weight)
            nn.init.zeros_(self.linear[name].bias)

    def standardise(self, states: Tensor, actions: Tensor, clues: Tensor) -> None:
        self.state_mean, self.state_scale = states.mean(0), 1 / (states.std(0) + 0.02)
        self.clue_mean, self.clue_scale = clues.mean(0), 1 / (clues.std(0) + 0.02)
        # Actions are not shifted, so that their zeros stay zeros.
        squares = actions.square().sum(0) / (actions != 0).sum(0).clamp(min=1)
        self.action_scale = 1 / (squares.sqrt() + 0.05)

    def logits(self, states: Tensor, actions: Tensor, owners: Tensor) -> Tensor:
        """`owners` has the row of each action's state."""
        layer, scaled = self.linear, actions * self.action_scale
        trunk = layer["trunk"]((states - self.state_mean) * self.state_scale).relu()
        first = (layer["action"](scaled) + layer["context"](trunk).index_select(0, owners)).relu()
        deep = layer["logit"](layer["mixing"](first).relu()).squeeze(1)
        taste = layer["taste"](trunk) * self.action_scale + self.first_taste
        return deep + (taste.index_select(0, owners) * actions).sum(1)

    def value(self, states: Tensor) -> Tensor:
        first = self.linear["value_first"]((states - self.state_mean) * self.state_scale).relu()
        return self.linear["value"](self.linear["value_second"](first).relu())

    def belief(self, clues: Tensor) -> Tensor:
        first = self.linear["belief_first"]((clues - self.clue_mean) * self.clue_scale).relu()
        return self.linear["belief"](first).squeeze(1)

    def critic_inputs(self, states: Tensor, chosen: Tensor, rivals: Tensor) -> Tensor:
        mine = (states - self.state_mean) * self.state_scale
        theirs = torch.cat([mine, chosen * self.action_scale], 1)[rivals] * (rivals >= 0)[:, None]
        return torch.cat([mine, theirs], 1)

    def layers(self) -> dict[str, Any]:
        """The arrays that the engine reads."""
        inputs = dict.fromkeys(("trunk", "value_first"), (self.state_mean, self.state_scale))
        inputs |= {
            "belief_first": (self.clue_mean, self.clue_scale),
            "action": (0, self.action_scale),
        }
        arrays = {}
        for name, layer in self.linear.items():
            mean, scale = inputs.get(name, (0, 1))
            weights = layer.weight.detach() * scale
            rows = torch.cat([weights.T, (layer.bias.detach() - (weights * mean).sum(1))[None]])
            if name == "taste":
                rows *= self.action_scale
                rows[-1] += self.first_taste
            arrays[name] = rows.numpy().astype(np.float32)
        return arrays
