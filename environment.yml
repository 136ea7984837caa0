# micromamba create -f environment.yml      (or conda env create)
# The ranges are those of pyproject.toml, and a test keeps the two in step.
name: mlcourse
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - alembic>=1.13
  - chardet>=7.4.3,<8
  - charset-normalizer>=3.3
  - cloudpickle>=3
  - contourpy>=1.3
  - cycler>=0.12
  - filelock>=3.16
  - ipykernel>=6.29
  - ipython>=8.20
  - ipywidgets>=8.1,<9
  - jinja2>=3.1
  - jupyterlab>=4.4,<5
  - markupsafe>=2.1
  - matplotlib-base>=3.10 # plain matplotlib would bring in Qt
  - nbclient>=0.10
  - nbformat>=5.10
  - nbgrader>=0.9.5,<0.10
  - numpy>=2.0
  - pillow>=11
  - psutil>=6
  - pygments>=2.17
  - scipy>=1.14
  - sqlalchemy>=2
  - threadpoolctl>=3.5
  - tqdm>=4.66
  - traitlets>=5.14
  - pip
  - pip:
      - . # the course, and its few dependencies that are not listed above
