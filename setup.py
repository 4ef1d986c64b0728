"""Maps cli/ and train/ under the textaccess package. The metadata is in pyproject.toml."""

from setuptools import find_packages, setup

MAPPED = {"textaccess.cli": "cli", "textaccess.train": "train"}

packages = find_packages(include=["textaccess", "textaccess.*"])
for name, folder in MAPPED.items():
    packages += [name, *(f"{name}.{inner}" for inner in find_packages(folder))]

setup(
    packages=packages,
    package_dir={"textaccess": "textaccess", **MAPPED},
    package_data={
        "textaccess": ["py.typed"],
        "textaccess.chat.page": ["page.*"],
        "textaccess.corpora": ["catalog.json"],
        "textaccess.models": ["embedded/*/*"],
        "textaccess.simplify": ["data/*"],
    },
)
