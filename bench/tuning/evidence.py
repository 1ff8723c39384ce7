"""What a round's choices say of each weight: a natural gradient, with its curvature in two factors."""

from collections.abc import Mapping, Sequence

from gameplay.bots import policy
from gameplay.bots.situation import Pressures

COLUMNS = range(len(Pressures._fields))
# They hold back a weight that few choices bore on, and a column that is mostly zero.
FEATURE_DOUBT, COLUMN_DOUBT = 200, 0.15

Matrix = list[list[float]]


class Evidence:
    def __init__(self, features: Sequence[str]) -> None:
        self._place = {feature: place for place, feature in enumerate(features)}
        self._pull = [[0.0 for _column in COLUMNS] for _feature in features]
        self._of_features = [[0.0 for _other in features] for _feature in features]
        self._of_columns = [[0.0 for _other in COLUMNS] for _column in COLUMNS]
        self._choices = 0

    def add(self, surprises: Mapping[str, float], pressures: Pressures, gain: float) -> None:
        """One choice: how far each feature lay from what was to be expected, and how well it turned out."""
        known = [(self._place[name], value) for name, value in surprises.items() if name in self._place]
        self._choices += 1
        for place, value in known:
            pull, row = self._pull[place], self._of_features[place]
            for column in COLUMNS:
                pull[column] += gain * value * pressures[column]
            for other, other_value in known:
                row[other] += value * other_value
        for row, strength in zip(self._of_columns, pressures, strict=True):
            for column in COLUMNS:
                row[column] += strength * pressures[column]

    def gains(self) -> policy.Weights:
        """By feature and column, the chance of winning that one unit more of it seems to bring."""
        columns = [[each / max(self._choices, 1) for each in row] for row in self._of_columns]
        by_feature = _solved(self._of_features, FEATURE_DOUBT, self._pull)
        by_column = _solved(columns, COLUMN_DOUBT, [list(each) for each in zip(*by_feature, strict=True)])
        return dict(zip(self._place, zip(*by_column, strict=True), strict=True))


def _solved(matrix: Matrix, ridge: float, right: Matrix) -> Matrix:
    """X, where (matrix + ridge) X = right. The matrix is positive definite, so no row need be exchanged."""
    rows = [[*row, *more] for row, more in zip(matrix, right, strict=True)]
    for place, row in enumerate(rows):
        row[place] += ridge
    for place in range(len(rows)):
        pivot = [each / rows[place][place] for each in rows[place]]
        rows = [[each - row[place] * by for each, by in zip(row, pivot, strict=True)] for row in rows]
        rows[place] = pivot
    return [row[len(rows) :] for row in rows]
