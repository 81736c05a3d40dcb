"""The networks of `solvers/ttr/engine/network.py` in PyTorch."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from solvers.ttr.engine import features as f
from solvers.ttr.engine.records import LAYERS, STATE_FEATURES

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
_LAST_LAYERS = "taste", "logit", "critic", "belief", "holding"


class Layer(nn.Linear):  # type: ignore[misc]
    """It learns on standardised inputs. Its `rows` are the engine's, and take raw ones."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.mean, self.scale = torch.zeros(inputs), torch.ones(inputs)
        self.gain = torch.ones(outputs)

    def forward(self, inputs: Tensor) -> Tensor:
        rows = self.rows()
        return nn.functional.linear(inputs, rows[:-1].T, rows[-1])

    def rows(self) -> Tensor:
        weights = self.weight * self.scale
        return torch.cat([weights.T, (self.bias - weights @ self.mean)[None]]) * self.gain

    def take(self, rows: Tensor) -> None:
        """A smaller layer's rows fill a corner, and the units that it lacks add nothing yet."""
        inputs, outputs = len(rows) - 1, rows.shape[1]
        rows = rows / self.gain[:outputs]
        self.weight.data[:outputs] = 0
        self.weight.data[:outputs, :inputs] = rows[:-1].T / self.scale[:inputs]
        self.bias.data[:outputs] = rows[-1] + self.mean[:inputs] @ rows[:-1]


class Model(nn.ModuleDict):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__({name: Layer(*shape) for name, shape in LAYERS.items()})
        for name in _LAST_LAYERS:
            nn.init.zeros_(self[name].weight)
            nn.init.zeros_(self[name].bias)
        self["taste"].bias.data[list(FIRST_TASTE)] = torch.tensor(list(FIRST_TASTE.values()))

    def standardise(self, states: Tensor, actions: Tensor, clues: Tensor, holdings: Tensor) -> None:
        """This changes what the layers compute, so `take` their weights again afterwards."""
        seen = dict.fromkeys(("trunk", "value_first"), states[:, :STATE_FEATURES])
        seen |= {"critic_first": states, "belief_first": clues, "holding_first": holdings}
        for name, inputs in seen.items():
            self[name].mean, self[name].scale = inputs.mean(0), 1 / (inputs.std(0) + 0.05)
        # Actions are not shifted, so that their zeros stay zeros.
        squares = actions.square().sum(0) / (actions != 0).sum(0).clamp(min=1)
        self["action"].scale = self["taste"].gain = 1 / (squares.sqrt() + 0.2)

    def logits(self, states: Tensor, actions: Tensor, owners: Tensor) -> Tensor:
        """`owners` has the row of each action's state."""
        trunk = self["trunk"](states[:, :STATE_FEATURES]).relu()
        first = (self["action"](actions) + self["context"](trunk).index_select(0, owners)).relu()
        deep = self["logit"](self["mixing"](first).relu()).squeeze(1)
        return deep + (self["taste"](trunk).index_select(0, owners) * actions).sum(1)

    def run(self, name: str, inputs: Tensor) -> Tensor:
        """One of the plain perceptrons."""
        inputs = inputs[..., : self[f"{name}_first"].in_features]
        for hidden in (f"{name}_first", f"{name}_second"):
            inputs = self[hidden](inputs).relu() if hidden in self else inputs
        return self[name](inputs)

    def layers(self) -> dict[str, Any]:
        """The arrays that the engine reads."""
        return {
            name: layer.rows().detach().numpy().astype(np.float32) for name, layer in self.items()
        }

    def take(self, layers: Any) -> None:
        for name in LAYERS.keys() & layers.keys():
            self[name].take(torch.from_numpy(layers[name]))
