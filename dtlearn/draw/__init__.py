"""The record as pictures: Graphviz for trees, Plotly for charts."""
