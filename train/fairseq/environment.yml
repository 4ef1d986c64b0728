# The environment that `ta train fairseq` trains in, since fairseq needs Python 3.10.
# conda picks a CUDA build of torch where it finds an NVIDIA driver, and a CPU build elsewhere.
# For the CPU build on any machine, put CONDA_OVERRIDE_CUDA="" before the command that makes it.
name: textaccess-fairseq
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.10
  - fairseq=0.12.3
  - hydra-core<1.4  # fairseq uses hydra.experimental, which is deprecated
  - pip
  - pip:
      # The oldest that textaccess runs with, so that every later one reads the converted model.
      - ctranslate2==4.9.4
