# Each target sets up what it needs, in environments inside the checkout.
PYTHON ?= python3
TORCH ?= torch==2.13.0
PIP = -m pip --quiet --disable-pip-version-check
UV = .venv-tools/bin/uv --quiet

# The tests start hundreds of processes. Without cached bytecode, each would compile spaCy or torch afresh.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test test-main test-flair test-release lint man clean

demo: .venv-demo/ready
	@echo '$$ ta simplify examples/notice.txt'
	@.venv-demo/bin/ta simplify examples/notice.txt
	@echo
	@echo '$$ ta disentangle --to text examples/channel.log'
	@.venv-demo/bin/ta disentangle --to text examples/channel.log

test: test-main test-flair

test-main: .venv/ready
	.venv/bin/python -m pytest --numprocesses 2 --dist worksteal

test-flair: .venv-flair/ready
	.venv-flair/bin/python -m pytest tests/with_flair

# Builds what is committed, and installs it for $(PYTHON).
test-release: .venv/ready
	TA_RELEASE_PYTHON=$(PYTHON) .venv/bin/python -m pytest -m slow tests/test_release.py

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

man: .venv/ready
	.venv/bin/python -m textaccess.cli.man_pages man

clean:
	rm -rf .venv .venv-demo .venv-flair .venv-tools build dist *.egg-info

# The base install alone, with no torch.
.venv-demo/ready: pyproject.toml setup.py
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/python $(PIP) install --editable .
	touch $@

# uv unpacks each wheel once for both environments. pip fetches torch, since its settings may name a CPU build.
.venv-tools/ready:
	$(PYTHON) -m venv --clear .venv-tools
	.venv-tools/bin/python $(PIP) install uv
	.venv-tools/bin/python $(PIP) download --no-deps --dest .venv-tools/wheels $(TORCH)
	touch $@

.venv/ready: WANTED = --editable '.[train,cluster,plot,dev]'
# flair holds transformers below 5, so it is tested apart from the versions that `[train]` alone gets.
.venv-flair/ready: WANTED = pytest hypothesis --editable '.[train,flair]'
.venv/ready .venv-flair/ready: pyproject.toml setup.py .venv-tools/ready
	$(UV) venv --seed --allow-existing --python .venv-tools/bin/python $(@D)
	$(UV) pip install --python $(@D) .venv-tools/wheels/torch-*.whl $(WANTED)
	touch $@
