"""Commands: parse options, call down, hand the result to `report`."""
