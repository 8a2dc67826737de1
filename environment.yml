# Also the Binder configuration.
name: cardkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - anywidget
  - ipywidgets
  - jupyterlab
  - voila
  - numba
  - matplotlib-base
  - pytest
  - nbval
  - pip
  - pip:
      - -e .[test]
