"""Running one function on many batches of the same shape, on a GPU or on the processor."""

from collections.abc import Callable, Sequence

import torch

from training.hex.model import Tensor

ON_GPU: bool = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")


class Repeated:
    """A function that is run again and again on new inputs: fill `inputs`, and call `run`.

    A network of this size is hundreds of very short GPU kernels, and Python would take longer to
    launch them than they take to run. So they are recorded once, as a CUDA graph. Recording runs
    the function on the example, and must be done before any other thread uses the GPU.
    """

    def __init__(
        self, function: Callable[..., Sequence[Tensor]], example: Sequence[Tensor], urgent: bool
    ) -> None:
        self._function = function
        self.inputs = [tensor.pin_memory() if ON_GPU else tensor for tensor in example]
        if ON_GPU:
            self._record(urgent)

    def run(self) -> Sequence[Tensor]:
        """Return the function's results, in the processor's memory. The next run may reuse that."""
        if not ON_GPU:
            return self._function(*self.inputs)
        with torch.cuda.stream(self._stream):
            self._graph.replay()
        self._done.record(self._stream)
        self._done.synchronize()
        return self._outputs

    def _record(self, urgent: bool) -> None:
        """Record the function as a CUDA graph, on a stream that has priority if it is `urgent`."""
        self._stream = torch.cuda.Stream(priority=-1 if urgent else 0)
        self._done = torch.cuda.Event(blocking=True)  # a waiting thread leaves its core to others
        self._graph = torch.cuda.CUDAGraph()

        def on_device() -> Sequence[Tensor]:
            return self._function(*(each.to(DEVICE, non_blocking=True) for each in self.inputs))

        torch.cuda.synchronize()
        with torch.cuda.stream(self._stream):
            self._outputs = [result.cpu().pin_memory() for result in on_device()]
        with torch.cuda.graph(self._graph, stream=self._stream):
            for output, result in zip(self._outputs, on_device(), strict=True):
                output.copy_(result, non_blocking=True)
