"""The weights as they are being learned, and the average of them that plays."""

import threading
from collections.abc import Mapping
from typing import Any

import torch

from solvers.hex.engine.grid import Grid
from solvers.hex.engine.network import weights_from
from solvers.hex.engine.weights import MAX_WEIGHT, PLANE_COUNT, Floats
from training.hex import model
from training.hex.batch_search import Evaluator, kernel_evaluator
from training.hex.device import DEVICE, ON_GPU, Repeated
from training.hex.model import Network, Tensor
from training.hex.replay import Batch

_WEIGHT_DECAY = 0.02
_ADAM_SHARE = 0.09  # Adam's learning rate, as a share of Muon's
_AVERAGED_STEPS = 200  # the time constant of the moving average of the weights
_STEPS_PER_COPY = 10  # how often that average is copied for the engine's kernel to play with


class Learner:
    """Fits the network's weights to batches: the convolutions by Muon, and the rest by Adam."""

    def __init__(self, weights: Mapping[str, Floats]) -> None:
        self._parameters = model.parameters_from(weights, DEVICE)
        self.average = model.parameters_from(weights, DEVICE)
        self._layers = self._parameters["layers"]
        for tensor in self._parameters.values():
            tensor.requires_grad_()
        others = [tensor for tensor in self._parameters.values() if tensor is not self._layers]
        self._adam_rate = torch.zeros((), device=DEVICE)
        self._adam = torch.optim.AdamW(
            others, self._adam_rate, weight_decay=0.01, fused=True, capturable=ON_GPU
        )
        self._momentum = torch.zeros_like(self._layers)
        self._taps = torch.zeros(3, 3, 1, device=DEVICE)
        self._taps[model.TAP_ROWS, model.TAP_COLUMNS] = 1
        self._loss_weights = torch.tensor(model.LOSS_WEIGHTS, device=DEVICE)
        self._network = Network(self._parameters, torch.bfloat16 if ON_GPU else torch.float32)
        self._player = Network(self.average, torch.float16, compiled=ON_GPU)
        self._kernel_weights = weights_from(weights)
        self._steps_since_copy = 0
        self._steps: dict[tuple[int, ...], Repeated] = {}
        self.lock = threading.Lock()  # held while the weights change

    def evaluator(self, grid: Grid, games: int) -> Evaluator:
        """Return the averaged network for a batch of games. It follows the learning as it goes."""
        if not ON_GPU:
            return kernel_evaluator(grid, games, lambda: self._kernel_weights)

        def evaluate(features: Tensor) -> tuple[Tensor, Tensor]:
            with torch.no_grad():
                outputs = self._player(features)
            return outputs.policy.contiguous(), outputs.value.tanh()

        repeated = Repeated(
            evaluate, [torch.zeros(games, len(grid.blank), PLANE_COUNT)], urgent=False
        )

        def run() -> tuple[Floats, Floats]:
            logits, values = repeated.run()
            return logits.numpy(), values.numpy()

        return Evaluator(repeated.inputs[0].numpy(), run)

    def prepare(self, example: Batch) -> None:
        """Get ready for batches of this shape, without changing the weights."""
        tensors = [torch.zeros(()), *map(torch.from_numpy, example)]
        self._steps[example.features.shape] = Repeated(self._step, tensors, urgent=True)

    def learn(self, batch: Batch, rate: float) -> list[float]:
        """Take one step of learning on a batch, and return the losses before that step."""
        step = self._steps[batch.features.shape]
        with self.lock:
            for tensor, array in zip(step.inputs, (rate, *batch), strict=True):
                tensor.numpy()[...] = array
            losses: list[float] = step.run()[0].tolist()
            self._steps_since_copy += 1
            if self._steps_since_copy >= _STEPS_PER_COPY and not ON_GPU:
                self._copy_for_kernel()
        return losses

    def state(self) -> dict[str, Tensor]:
        """Return the tensors that a checkpoint holds. Adam's are left out, as they soon recover."""
        return {
            **{f"parameter.{name}": tensor.detach() for name, tensor in self._parameters.items()},
            **{f"average.{name}": tensor for name, tensor in self.average.items()},
            "momentum": self._momentum,
        }

    def restore(self, state: Mapping[str, Any]) -> None:
        """Overwrite the weights and the momentum with the arrays of a checkpoint."""
        for name, tensor in self.state().items():
            tensor.copy_(torch.from_numpy(state[name]))
        self._copy_for_kernel()

    def _copy_for_kernel(self) -> None:
        self._kernel_weights = weights_from(model.weights_of(self.average))
        self._steps_since_copy = 0

    def _step(self, rate: Tensor, features: Tensor, *targets: Tensor) -> list[Tensor]:
        """Update every weight and its average from one batch, and return the losses."""
        losses = model.losses(self._network(features), *targets)
        (losses * self._loss_weights).sum().backward()
        with torch.no_grad():
            self._step_layers(rate)
            self._adam_rate.copy_(rate * _ADAM_SHARE)
            self._adam.step()
            for name, tensor in self._parameters.items():
                self.average[name].lerp_(tensor, 1 / _AVERAGED_STEPS)
                tensor.grad = None
        return [losses.detach()]

    def _step_layers(self, rate: Tensor) -> None:
        """Update the convolutions by Muon: Nesterov momentum, orthogonalised by Newton-Schulz."""
        gradient = self._layers.grad * self._taps
        self._momentum.lerp_(gradient, 0.07)
        step = gradient.lerp(self._momentum, 0.93).flatten(2)
        step = step / (step.norm(dim=(1, 2), keepdim=True) + 1e-12)
        for _ in range(5):
            gram = step @ step.mT
            step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
        self._layers.mul_(1 - _WEIGHT_DECAY * rate).sub_(rate * step.view_as(self._layers))
        self._layers.clamp_(-MAX_WEIGHT, MAX_WEIGHT)
