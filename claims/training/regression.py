"""Softmax regression with soft targets, row weights and a starting point to shrink towards."""

import numpy as np

from evidence.stance.heads import Array, softmax


def fit_softmax(
    inputs: Array, targets: Array, weights: Array, penalties: Array, offsets: Array | float = 0.0
) -> tuple[Array, Array]:
    """The weight matrix and bias to add to `offsets`. `penalties` has each column's L2 term."""
    from scipy.optimize import minimize

    shares = (weights / weights.sum())[:, None]
    centre = (inputs * shares).sum(0)
    # Whitened in effect, the search takes tens of steps and not thousands.
    design = np.column_stack([inputs - centre, np.ones(len(inputs))])
    ridge = np.append(penalties, 1e-6)
    values, vectors = np.linalg.eigh(0.2 * (design * shares).T @ design + np.diag(ridge))
    basis = vectors / np.sqrt(values)
    shape = (design.shape[1], targets.shape[1])

    def loss(flat: Array) -> tuple[float, Array]:
        matrix = basis @ flat.reshape(shape)
        probabilities = softmax(design @ matrix + offsets)
        value = -(shares * targets * np.log(probabilities + 1e-12)).sum()
        value += 0.5 * (ridge[:, None] * matrix**2).sum()
        slope = design.T @ (shares * (probabilities - targets)) + ridge[:, None] * matrix
        return float(value), (basis.T @ slope).ravel()

    found = minimize(loss, np.zeros(shape).ravel(), jac=True, method="L-BFGS-B", tol=1e-7)
    matrix = basis @ found.x.reshape(shape)
    return matrix[:-1], matrix[-1] - centre @ matrix[:-1]
