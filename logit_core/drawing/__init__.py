"""Records drawn as HTML, SVG and chart descriptions. Pages, reports and notebooks share them."""
