"""The tables, one module for each feature."""

import importlib
import pkgutil

from sqlalchemy import MetaData

from platewise.store.tables.base import metadata


def all_tables() -> MetaData:
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return metadata
