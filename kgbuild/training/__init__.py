"""Training the extractors. Nothing at run time imports this package."""
