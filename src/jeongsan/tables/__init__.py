"""Reading: the cells of a spreadsheet, in any format, to a `Campaign`."""
