"""The models by name."""

from platewise.errors import PlatewiseError
from platewise.taste.doc2vec import Doc2Vec
from platewise.taste.hybrid import Hybrid
from platewise.taste.item_jaccard import ItemJaccard
from platewise.taste.knn import Knn
from platewise.taste.model import TasteModel
from platewise.taste.popular import Popular
from platewise.taste.svd import Svd

_ALL: tuple[type[TasteModel], ...] = (Popular, ItemJaccard, Svd, Knn, Doc2Vec, Hybrid)
MODELS = {model.name: model for model in _ALL}


def model_called(name: str) -> type[TasteModel]:
    if name.lower() not in MODELS:
        raise PlatewiseError(f"{name!r} is not a taste model. Choose from {', '.join(MODELS)}.")
    return MODELS[name.lower()]
