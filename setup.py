"""Maps cli/ and train/ under the textaccess package, and lists the files to ship. See pyproject.toml for the rest."""

from glob import glob

from setuptools import find_packages, setup

MAPPED = {"textaccess.cli": "cli", "textaccess.train": "train"}

packages = find_packages(include=["textaccess", "textaccess.*"])
for name, folder in MAPPED.items():
    packages += [name, *(f"{name}.{inner}" for inner in find_packages(folder))]

setup(
    packages=packages,
    package_dir={"textaccess": "textaccess", **MAPPED},
    # Every file beside the code, and the two kinds of folder that hold no code.
    package_data={"": ["*.*", "data/*"], "textaccess.models": ["embedded/**/*"]},
    # man finds the pages of any environment whose bin folder is on PATH.
    data_files=[
        ("share/man/man1", sorted(glob("man/*.1"))),
        ("share/doc/textaccess/examples", sorted(glob("examples/*.*"))),
    ],
)
