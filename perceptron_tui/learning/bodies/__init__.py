"""For each model but the single neuron: what the loop does with its weights. Numba compiles this code too."""
