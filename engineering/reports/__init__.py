"""Reading the text of a HydroCAD report. `reader.read` gives a `reading.Reading`."""
