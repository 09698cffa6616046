"""The app's panels and widgets: the only part of the package that imports Streamlit."""
