"""Decision trees that show their working."""

from dtlearn.data.catalogue import load
from dtlearn.data.dataset import Dataset
from dtlearn.errors import DataError

__all__ = ["DataError", "Dataset", "load"]
