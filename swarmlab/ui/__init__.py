"""The dashboard: controls, panels, and the bodies of the pages. Only this package imports Streamlit."""
