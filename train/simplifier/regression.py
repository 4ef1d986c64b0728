"""Least squares, and the choice of the features that it needs most."""

import torch
from torch import Tensor

RIDGE = 1e-3  # as a share of each feature's own square
DROPPED_AT_ONCE = 0.08


def _gram(features: Tensor) -> tuple[Tensor, Tensor]:
    gram = (features.T @ features).double()
    ridge = RIDGE * (gram.diagonal() + gram.diagonal().median() * RIDGE)
    return gram + ridge.diag(), ridge


def least_squares(features: Tensor, wanted: Tensor, prior: Tensor | None = None) -> Tensor:
    """The matrix that takes `features` nearest to `wanted`. Where they leave it open, it stays near `prior`."""
    gram, ridge = _gram(features)
    prior = torch.eye(len(gram), device=gram.device) if prior is None else prior
    return torch.linalg.solve(gram, (features.T @ wanted).double() + ridge[:, None] * prior).float()


def best_units(features: Tensor, wanted: Tensor, units: Tensor, count: int, places: Tensor | None = None) -> Tensor:
    """The `count` rows of `units`, each a set of columns of `features`, that are left when the least missed go.

    With `places`, one unit of each place is left, and they come in the order of the places.
    """
    gram, products = _gram(features)[0], (features.T @ wanted).double()
    size = units.shape[1]
    while len(units) > count:
        columns = units.flatten()
        inverse = torch.cholesky_inverse(torch.linalg.cholesky(gram[columns][:, columns]))
        fit = (inverse @ products[columns]).view(len(units), size, -1)
        own = inverse.view(len(units), size, len(units), size).diagonal(dim1=0, dim2=2).permute(2, 0, 1)
        missed = (fit * torch.linalg.solve(own, fit)).sum(dim=(1, 2))
        if places is not None:
            missed[places.bincount()[places] == 1] = torch.inf
        dropped = 1 if size > 1 else min(len(units) - count, max(1, int(DROPPED_AT_ONCE * len(units))))
        left = missed.argsort()[dropped:].sort().values
        units, places = units[left], None if places is None else places[left]
    return units if places is None else units[places.argsort()]
