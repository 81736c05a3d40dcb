"""The networks of `solvers/ttr/engine/kernels/network.py` in PyTorch."""

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from solvers.ttr.engine.inputs import ActionInput
from solvers.ttr.engine.weights import LAYERS, Arrays

# The policy before any learning: a linear score of an action's inputs, which follows the plan.
INITIAL_POLICY = {
    ActionInput.IS_CLAIM: -6.0,
    ActionInput.IS_REQUIRED: 1.0,
    ActionInput.IS_EXTRA: 4.0,
    ActionInput.SAVING: 4.5,
    ActionInput.LOSS: 0.1,
    ActionInput.GAIN: 0.25,
    ActionInput.WILD_PAID: -0.7,
    ActionInput.STRANDED_POINTS: -0.5,
    ActionInput.TUNNEL_RISK: -2.0,
    ActionInput.DRAWS_SAVED: 1.0,
    ActionInput.REQUIRED_DRAWS_SAVED: 0.5,
    ActionInput.IS_DRAW: 0.5,
    ActionInput.IS_TAKE: -1.0,
    ActionInput.IS_TAKE_WILD: -2.0,
    ActionInput.IS_TICKETS: -4.5,
    ActionInput.IS_STATION: -1.0,
    ActionInput.IS_IDLE: -4.0,
    ActionInput.SLACK: 0.3,
    ActionInput.TICKETS_KEPT: -0.5,
}
_START_AT_ZERO = (
    "policy_linear",
    "policy_output",
    "critic_output",
    "belief_output",
    "holding_output",
    "calibration",
)


class Layer(nn.Linear):  # type: ignore[misc]
    """A linear layer that learns on standardised inputs, though it is called with raw ones."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.input_mean = torch.zeros(inputs)
        self.input_scale = torch.ones(inputs)
        self.output_scale = torch.ones(outputs)

    def forward(self, inputs: Tensor) -> Tensor:
        rows = self.rows()
        return nn.functional.linear(inputs, rows[:-1].T, rows[-1])

    def rows(self) -> Tensor:
        """Return the engine's form of the layer: a row for each raw input, and then the biases."""
        weights = self.weight * self.input_scale
        biases = self.bias - weights @ self.input_mean
        return torch.cat([weights.T, biases[None]]) * self.output_scale

    def load_rows(self, rows: Tensor) -> None:
        """Set the parameters from the engine's form. A smaller layer's rows fill a corner.

        The outputs that they cover then ignore the inputs that they lack.
        """
        inputs, outputs = len(rows) - 1, rows.shape[1]
        rows = rows / self.output_scale[:outputs]
        self.weight.data[:outputs] = 0
        self.weight.data[:outputs, :inputs] = rows[:-1].T / self.input_scale[:inputs]
        self.bias.data[:outputs] = rows[-1] + self.input_mean[:inputs] @ rows[:-1]


class Model(nn.ModuleDict):  # type: ignore[misc]
    """All five networks, with a `Layer` under each name that the engine's `Weights` has."""

    def __init__(self) -> None:
        super().__init__({name: Layer(each.inputs, each.outputs) for name, each in LAYERS.items()})
        for name in _START_AT_ZERO:
            nn.init.zeros_(self[name].weight)
            nn.init.zeros_(self[name].bias)
        for column, coefficient in INITIAL_POLICY.items():
            self["policy_linear"].bias.data[column] = coefficient

    def standardise(
        self, states: Tensor, actions: Tensor, tickets: Tensor, holdings: Tensor
    ) -> None:
        """Take the mean and the scale of each input from some examples.

        This changes what the layers compute, so load their weights again afterwards.
        """
        examples = {
            "policy_trunk": states,
            "value_first": states,
            "critic_first": states,
            "belief_first": tickets,
            "holding_first": holdings,
        }
        for name, inputs in examples.items():
            inputs = inputs[:, : self[name].in_features]
            self[name].input_mean = inputs.mean(0)
            self[name].input_scale = 1 / (inputs.std(0) + 0.05)
        # An action's inputs are not shifted, so that their zeros stay zeros.
        mean_squares = actions.square().sum(0) / (actions != 0).sum(0).clamp(min=1)
        scale = 1 / (mean_squares.sqrt() + 0.2)
        self["policy_action"].input_scale = scale
        self["policy_linear"].output_scale = scale

    def logits(self, states: Tensor, actions: Tensor, owners: Tensor) -> Tensor:
        """Return the policy's logit for each action. `owners` has the row of each one's state."""
        trunk = self["policy_trunk"](states[:, : self["policy_trunk"].in_features]).relu()
        context = self["policy_context"](trunk).index_select(0, owners)
        coefficients = self["policy_linear"](trunk).index_select(0, owners)
        first = (self["policy_action"](actions) + context).relu()
        deep = self["policy_output"](self["policy_hidden"](first).relu()).squeeze(1)
        return deep + (coefficients * actions).sum(1)

    def run(self, network: str, inputs: Tensor) -> Tensor:
        """Return the raw outputs of the value, critic, belief or holding network."""
        inputs = inputs[..., : self[f"{network}_first"].in_features]
        for hidden in (f"{network}_first", f"{network}_second"):
            if hidden in self:
                inputs = self[hidden](inputs).relu()
        return self[f"{network}_output"](inputs)

    def arrays(self) -> dict[str, NDArray[np.float32]]:
        """Return each layer's array as the engine reads it."""
        return {
            name: layer.rows().detach().numpy().astype(np.float32) for name, layer in self.items()
        }

    def load_arrays(self, layers: Arrays) -> None:
        """Set the layers that have an array here, and leave the others as they are."""
        for name in LAYERS.keys() & layers.keys():
            self[name].load_rows(torch.from_numpy(layers[name]))
