# For conda and Binder:  conda env create -f environment.yml
# With conda, activate it and run gradient-descent-course, which opens your own copy of the lessons.
# A test keeps this list in step with pyproject.toml.
name: gradient-descent-course
channels:
  - conda-forge
dependencies:
  - python=3.12
  - anywidget>=0.9
  - charset-normalizer>=3.4
  - editables>=0.5
  - ipywidgets>=8.1.7
  - jupyterlab>=4.4
  - matplotlib-base>=3.10.7
  - numpy>=2.0
  - pandas>=2.2
  - pillow>=10
  - psutil>=5.9
  - scikit-learn>=1.5
  # For lesson 19, add:  - pytorch-cpu
  - nbval>=0.11
  - pip
  - pip:
      - jupyterlab-deck>=0.2
      - latex2mathml>=3.77
      - python-calamine>=0.12
      # Lesson 10 needs TensorFlow, which is left out so that Binder starts quickly.
      # To add it, change the next line to:  - -e .[tensorflow]
      - -e .
