"""Making `assets/ttr/network.npz`."""
