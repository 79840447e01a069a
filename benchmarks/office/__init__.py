"""A made-up office of any size, and the visits that its staff pay to the pages."""
