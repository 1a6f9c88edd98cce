"""An online judge on your own machine."""
