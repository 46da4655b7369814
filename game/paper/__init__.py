"""Maps, ship sheets and reports as PDF files, in black and white."""
