# micromamba create -f environment.yml      (or conda env create)
# The ranges are those of pyproject.toml, and a test keeps the two in step.
name: mlcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - chardet>=7.4.3,<8
  - cloudpickle>=3
  - contourpy>=1.3
  - filelock>=3.16
  - ipykernel>=6.29
  - ipywidgets>=8.1,<9
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - matplotlib-base>=3.10 # plain matplotlib would bring in Qt
  - nbgrader>=0.9.5,<0.10
  - numpy>=2.0
  - pillow>=11
  - psutil>=6
  - scipy>=1.14
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - pip
  - pip:
      - . # the course, and its few dependencies that are not listed above
