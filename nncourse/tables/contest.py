"""The course's recipe: train each head that suits the target, and keep the likeliest."""

from typing import NamedTuple

import numpy as np
from scipy.special import stdtrit

from nncourse.guards.inputs import Array
from nncourse.network import Network
from nncourse.tables.codings import GammaTarget, Target
from nncourse.tables.networks import fit_linear, fit_network, output
from nncourse.tables.splitting import Split
from nncourse.training import History


def clearly_lower(losses: Array, others: Array, units: Array, sure: float = 0.975) -> bool:
    """A paired t-test of two models' losses, in which the rows of a unit count as one."""
    gains = np.bincount(np.unique(units, return_inverse=True)[1], others - losses)
    if len(gains) < 2 or np.mean(others - losses) < min(0.02, 0.05 * abs(others.mean())):
        return False
    return gains.mean() > stdtrit(len(gains) - 1, sure) * gains.std(ddof=1) / np.sqrt(len(gains))


class Problem(NamedTuple):
    x: Array
    values: Array  # each row's target
    rows: Split

    def linear(self, coding: Target) -> Network:
        return fit_linear(self.x[self.rows.training], self.values[self.rows.training], coding)

    def linear_loss(self, coding: Target) -> float:
        y = output(self.linear(coding), self.x[self.rows.validation])
        return coding.losses(y, self.values[self.rows.validation]).mean()

    def contest(
        self, codings: list[Target], seed: int
    ) -> tuple[Target, Network, History, list[tuple[str, float]]]:
        """The first head that the best does not clearly beat, and each one's validation loss."""
        x, values, (training, judges, *_) = self
        # Rows that a head cannot take, or with a wild input, would decide everything alone.
        fair = np.all([coding.takes(values[judges]) for coding in codings], axis=0)
        fair &= (abs(x[judges]) <= 3 * abs(x[training]).max(axis=0) + 1).all(axis=1)
        judges = judges[fair] if fair.any() else training
        seen, (x_held, t_held) = ((x[rows], values[rows]) for rows in (training, judges))

        entries, losses = [], []
        for coding in codings:
            net, history = fit_network(*seen, (x_held, t_held), coding, 1 / len(codings), seed)
            if isinstance(coding, GammaTarget):  # stopped early, its means may not yet add up
                net.biases[-1][:, 0] += np.log(seen[1].sum() / output(net, seen[0])[:, 0].sum())
            y = output(net, x_held)
            # What may be counts is taken for classes only if the likeliest classes add up too.
            rival_task = coding.task != codings[0].task
            if not rival_task or np.isclose(coding.decode(y).sum(), t_held.sum(), rtol=0.05):
                entries.append((coding, net, history))
                losses.append(coding.losses(y, t_held))
        best, units = min(losses, key=np.mean), self.rows.units[judges]
        winner = [clearly_lower(best, each, units, 0.9) for each in losses].index(False)
        table = [(entry[0].name, each.mean()) for entry, each in zip(entries, losses, strict=True)]
        return *entries[winner], table
