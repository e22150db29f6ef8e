"""Works out, draws and describes the graphs of functions."""
