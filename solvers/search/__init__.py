"""State-space search, written once for every game, the lab, `--trace` and the graph library.

A `Problem` says what is searched, and a `Method` how. `loop.expansions` is the search itself,
and `depth_first` and `bidirectional` hold those with no single frontier. `tracing` runs any of them
so as to leave a `Trace`. A game whose problems can be too large for Python also has a kernel, which
leaves the same kind of trace.

g, h, f:  a node's cost so far, the estimate of the cost that is left, and their sum.
frontier: the nodes that have been reached, and wait to be expanded.
expand:   to take a node from the frontier and look at its edges. The node is then visited.
"""
