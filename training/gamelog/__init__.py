"""Match logs of every format as arrays, and the touches, passes and possessions in them."""
