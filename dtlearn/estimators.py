"""dtlearn trees for scikit-learn's Pipeline, cross_val_score and GridSearchCV."""

from typing import Any, ClassVar, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.utils.validation import check_is_fitted

from dtlearn.api import grow
from dtlearn.data.dataset import Dataset, Task
from dtlearn.errors import DataError


class _TreeEstimator(BaseEstimator):  # type: ignore[misc]
    """Options left as None take the algorithm's default. The fitted tree is `tree_`."""

    _task: ClassVar[Task]

    def __init__(
        self,
        algorithm: str = "cart",
        *,
        criterion: str | None = None,
        max_depth: int | None = None,
        min_samples_split: int | None = None,
        min_samples_leaf: int | None = None,
        min_impurity_decrease: float | None = None,
        ccp_alpha: float | None = None,
        options: dict[str, Any] | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.criterion = criterion
        self.max_depth = max_depth
        self.min_samples_split = min_samples_split
        self.min_samples_leaf = min_samples_leaf
        self.min_impurity_decrease = min_impurity_decrease
        self.ccp_alpha = ccp_alpha
        self.options = options  # the algorithm's own, such as {"confidence": 0.1}

    def fit(self, X: Any, y: Any) -> Self:  # noqa: N803
        frame, labels = _frame(X), np.ravel(y)
        if len(labels) != len(frame):
            raise DataError(f"X has {len(frame)} rows, but y has {len(labels)}.")
        self._names, self.n_features_in_ = list(frame.columns), frame.shape[1]
        if isinstance(X, pd.DataFrame):
            self.feature_names_in_ = np.array(self._names, dtype=object)
        target = str(getattr(y, "name", None) or "target")
        while target in self._names:
            target += "_"
        frame[target] = labels
        parameters = self.get_params()
        options = parameters.pop("options") or {}
        self.tree_ = grow(Dataset.from_frame(frame, target, self._task), **parameters, **options)
        return self

    def predict(self, X: Any) -> NDArray[Any]:  # noqa: N803
        rows = self._rows(X)
        return self.tree_.predict(rows)

    @property
    def feature_importances_(self) -> NDArray[Any]:
        importances = self.tree_.importances()
        return np.array([importances.get(name, 0.0) for name in self._names])

    def _rows(self, X: Any) -> pd.DataFrame:  # noqa: N803
        check_is_fitted(self)
        frame = _frame(X)
        if isinstance(X, pd.DataFrame) and hasattr(self, "feature_names_in_"):
            return frame
        if frame.shape[1] != self.n_features_in_:
            raise DataError(f"X has {frame.shape[1]} columns, but fit saw {self.n_features_in_}.")
        return frame.set_axis(self._names, axis=1)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.string = tags.input_tags.categorical = True
        return tags


class TreeClassifier(ClassifierMixin, _TreeEstimator):  # type: ignore[misc]
    """A classification tree that takes text columns and missing values as they are."""

    _task = "classification"

    @property
    def classes_(self) -> NDArray[Any]:
        return np.sort(pd.Series(self.tree_.data.y.levels).to_numpy())

    def predict_proba(self, X: Any) -> NDArray[Any]:  # noqa: N803
        rows = self._rows(X)
        return self.tree_.predict_proba(rows).reindex(columns=self.classes_).to_numpy()


class TreeRegressor(RegressorMixin, _TreeEstimator):  # type: ignore[misc]
    """A regression tree that takes text columns and missing values as they are."""

    _task = "regression"


def _frame(table: Any) -> pd.DataFrame:
    table = table.toarray() if hasattr(table, "toarray") else table  # OneHotEncoder's are sparse
    return pd.DataFrame(table).rename(columns=str)
