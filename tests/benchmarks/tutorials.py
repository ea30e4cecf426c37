"""Each rule and model as a tutorial would write it with numpy. Targets are ±1, or classes from 0."""

import numpy as np


def perceptron(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, d in zip(X, y, strict=True):
            if d * (np.dot(w, x) + b) <= 0:
                w += d * x
                b += d
    return w


def pocket(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    best, fewest = w.copy(), np.count_nonzero(y > 0)
    is_positive = y > 0
    for _ in range(epochs):
        for x, d in zip(X, y, strict=True):
            if d * (np.dot(w, x) + b) <= 0:
                w += d * x
                b += d
                if (wrong := np.count_nonzero((X @ w + b > 0) != is_positive)) < fewest:
                    best, fewest = w.copy(), wrong
    return best


def voted(X, y, epochs):
    w, b, votes, voters = np.zeros(X.shape[1]), 0.0, 0, []
    for _ in range(epochs):
        for x, d in zip(X, y, strict=True):
            if d * (np.dot(w, x) + b) <= 0:
                voters.append((w, b, votes))
                w, b, votes = w + d * x, b + d, 0
            votes += 1
    return w


def hebb(X, y, epochs):
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, d in zip(X, y, strict=True):
            w += d * x
            b += d
    return w


def passive_aggressive(X, y, epochs, margin=1):
    """With a margin of 0 it is MIRA."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, d in zip(X, y, strict=True):
            if (lead := d * (np.dot(w, x) + b)) <= margin:
                step = min(1, (1 - lead) / (np.dot(x, x) + 1)) * d
                w += step * x
                b += step
    return w


def logistic(X, y, epochs, rate, has_slope=False):
    """With the slope it is the sigmoid rule."""
    w, b = np.zeros(X.shape[1]), 0.0
    for _ in range(epochs):
        for x, t in zip(X, (y > 0) * 1.0, strict=True):
            o = 1 / (1 + np.exp(-(np.dot(w, x) + b)))
            step = rate * (t - o) * o * (1 - o) if has_slope else rate * (t - o)
            w += step * x
            b += step
    return w


def argmax(X, y, epochs):
    W, b = np.zeros((y.max() + 1, X.shape[1])), np.zeros(y.max() + 1)
    for _ in range(epochs):
        for x, own in zip(X, y, strict=True):
            if (guess := np.argmax(W @ x + b)) != own:
                W[own] += x
                W[guess] -= x
                b[own] += 1
                b[guess] -= 1
    return W


def rivals(X, y, epochs):
    W, b = np.zeros((y.max() + 1, X.shape[1])), np.zeros(y.max() + 1)
    for _ in range(epochs):
        for x, own in zip(X, y, strict=True):
            scores = W @ x + b
            beaten = [c for c in range(len(b)) if c != own and scores[c] >= scores[own]]
            for rival in beaten:
                W[rival] -= x
                b[rival] -= 1
            if beaten:
                W[own] += x
                b[own] += 1
    return W


def one_vs_rest(X, y, epochs):
    return np.array([perceptron(X, np.where(y == own, 1, -1), epochs) for own in range(y.max() + 1)])


def softmax(X, y, epochs, rate):
    W, b = np.zeros((y.max() + 1, X.shape[1])), np.zeros(y.max() + 1)
    for _ in range(epochs):
        for x, t in zip(X, np.eye(len(b))[y], strict=True):
            scores = W @ x + b
            o = np.exp(scores - scores.max())
            step = rate * (t - o / o.sum())
            W += np.outer(step, x)
            b += step
    return W


def kernel(X, y, epochs, gamma=None):
    """rbf; or without a γ, (x·z + 1)². It gives the counts."""
    if gamma is None:
        gram = (X @ X.T + 1) ** 2
    else:
        lengths = (X**2).sum(axis=1)
        gram = np.exp(-gamma * (lengths[:, None] + lengths - 2 * X @ X.T))
    signed, b = np.zeros(len(X)), 0.0
    for _ in range(epochs):
        for row, d in enumerate(y):
            if d * (np.dot(signed, gram[row]) + b) <= 0:
                signed[row] += d
                b += d
    return np.abs(signed)


def network(X, y, epochs, rate, hidden, output):
    """`hidden` has a row for each tanh unit. In it and in `output`, the bias comes first."""
    U, c, w, b = hidden[:, 1:].copy(), hidden[:, 0].copy(), output[1:].copy(), output[0]
    for _ in range(epochs):
        for x, t in zip(X, (y > 0) * 1.0, strict=True):
            h = np.tanh(U @ x + c)
            step = rate * (t - 1 / (1 + np.exp(-(np.dot(w, h) + b))))
            hidden_steps = step * w * (1 - h * h)
            w += step * h
            b += step
            U += np.outer(hidden_steps, x)
            c += hidden_steps
    return w


def machine(X, y, epochs, hidden):
    return perceptron((X @ hidden[:, 1:].T + hidden[:, 0] > 0) * 1.0, y, epochs)
