# For conda, and for Binder.
name: cardkit
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.13  # Binder reads only this form. Given >=, it would start from Python 3.10
  # Binder's image has older releases of these. With bounds, conda updates them and all that needs them.
  - ipywidgets>=8.1.9,<9
  - jupyter_client>=8.10
  - jupyter_server>=2.21.1,<3
  - jupyterlab>=4.6.4,<5
  - pip
  - pip:
      - -e .[test]
