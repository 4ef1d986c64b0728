# `make demo` and `make test` each set up what they need, in environments inside the checkout.
PYTHON ?= python3
TORCH ?= torch==2.13.0
PIP = -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint clean

demo: .venv-demo/ready
	@echo '$$ ta simplify examples/notice.txt'
	@.venv-demo/bin/ta simplify examples/notice.txt
	@echo
	@echo '$$ ta disentangle --to text examples/channel.log'
	@.venv-demo/bin/ta disentangle --to text examples/channel.log

test: .venv/ready .venv-flair/ready
	.venv/bin/python -m pytest --numprocesses 2 --dist worksteal
	.venv-flair/bin/python -m pytest tests/with_flair

lint: .venv/ready
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy

clean:
	rm -rf .venv .venv-demo .venv-flair build dist *.egg-info

# The base install alone, with no torch.
.venv-demo/ready: pyproject.toml setup.py
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/python $(PIP) --editable .
	touch $@

.venv/ready: pyproject.toml setup.py
	$(PYTHON) -m venv .venv
	.venv/bin/python $(PIP) --no-compile $(TORCH) --editable '.[train,cluster,plot,dev]'
	touch $@

# flair holds transformers below 5, so it is tested apart from the versions that `[train]` alone gets.
.venv-flair/ready: pyproject.toml setup.py
	$(PYTHON) -m venv .venv-flair
	.venv-flair/bin/python $(PIP) --no-compile $(TORCH) pytest hypothesis --editable '.[train,flair]'
	touch $@
