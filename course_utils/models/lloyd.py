"""Lloyd's algorithm for k-means: assign and move in turn, until nothing changes."""

from collections.abc import Iterable

import numpy as np

from course_utils.models.nearest import Points, probes
from course_utils.models.running import Report, blocks

MAX_ITER = 10_000


class Run:
    """Centroids and the labels nearest to them. Each `step` moves, then assigns again."""

    def __init__(self, points: Points, centroids: np.ndarray) -> None:
        self.points, self.centroids = points, centroids.copy()
        self.labels, self.lead = points.nearest(centroids)
        self.totals = np.zeros((len(centroids), points.rows.shape[1]))
        self._transfer(None, self.labels, None)
        self.iterations, self.converged = 0, False

    def step(self) -> None:
        sums, sizes = self.totals[:, :-2], self.totals[:, -2:-1]
        moved = np.divide(sums, sizes, out=self.centroids.copy(), where=sizes > 0)
        offsets, self.centroids = moved - self.centroids, moved
        # A point keeps its centroid until the centroids have moved further than its lead
        # (Hamerly's bound). Late in a run, that leaves few points to look at.
        shifts = np.sqrt(np.vecdot(offsets, offsets), dtype=np.float32)
        self.lead -= (shifts + shifts.max()).take(self.labels)
        which = (self.lead <= 0).nonzero()[0]
        if len(which) > len(self.lead) / 2:
            labels, self.lead = self.points.nearest(moved)
            movers = (labels != self.labels).nonzero()[0]
            new = labels[movers]
        else:
            labels, self.lead[which] = self.points.nearest(moved, which)
            changed = (labels != self.labels[which]).nonzero()[0]
            movers, new = which[changed], labels[changed]
        self._transfer(movers, new, self.labels[movers])
        self.labels[movers] = new
        self.iterations += 1
        self.converged = not len(movers)

    def distortion(self) -> float:
        """Return the mean squared distance to a centroid, in the units of `points`."""
        # The clusters' totals give it at once, unless too many digits cancel.
        scatter = float(np.vdot(probes(self.centroids), self.totals))
        if scatter < 1e-4 * self.points.spread:
            scatter = self.points.scatter(self.centroids, self.labels)
        return scatter / self.totals[:, -2].sum()

    def _transfer(self, movers: np.ndarray | None, new: np.ndarray, old: np.ndarray | None) -> None:
        """Update each cluster's sum and size, looking only at the points that changed cluster."""
        K, width = self.totals.shape
        for part in blocks(len(new), max(K, width)):
            which = part if movers is None else movers[part]
            rows = self.points.rows[which]
            weights = 1 if self.points.weights is None else self.points.weights[which]
            flows, each = np.zeros((K, len(rows))), np.arange(len(rows))
            flows[new[part], each] = weights
            if old is not None:
                flows[old[part], each] = -weights
            self.totals += flows @ rows


def best_run(
    points: Points, starts: Iterable[np.ndarray], max_iter: int, report: Report
) -> tuple[Run, list[float]]:
    """Run from each start. Return the run with the least distortion, and every distortion."""
    distortions: list[float] = []
    for centroids in starts:
        run = Run(points, centroids)
        while not run.converged and run.iterations < max_iter:
            run.step()
            report(f"run {len(distortions) + 1}, step {run.iterations}")
        distortion = run.distortion()
        if distortion < min(distortions, default=np.inf):
            best = run
        distortions.append(distortion)
    return best, distortions
